import { expect, it } from 'vitest';
import { workspace } from './cli.ts';
import { emailOf, nameOf, OFFICE_PROGRAMME, officeFiles } from './office-files.ts';
import { teacherId } from './term-file.ts';

const TERM = '2026-Fall';

/** On a stack, leaves a delete marker under a key that names the teacher. Returns a function that lists such markers. */
async function leaveDeleteMarker([option, stack], teacher) {
  if (option !== '--stack') return async () => [];
  const { addressesOf } = await import('../../cli/stack.ts');
  const s3 = new (await import('@aws-sdk/client-s3')).S3({ forcePathStyle: true });
  const { drops, artifacts } = await addressesOf(stack);
  const buckets = [drops, artifacts].map((address) => address.replace('s3://', ''));
  // moto does not apply a template's versioning.
  for (const Bucket of buckets)
    await s3.putBucketVersioning({ Bucket, VersioningConfiguration: { Status: 'Enabled' } });
  const [Bucket, Key] = [buckets[0], `receipts/office/${TERM}/${teacher}.csv.txt`];
  await s3.putObject({ Bucket, Key, Body: 'expired' });
  await s3.deleteObject({ Bucket, Key });
  const markers = async () => (await s3.listObjectVersions({ Bucket, Prefix: Key })).DeleteMarkers ?? [];
  expect(await markers()).toHaveLength(1);
  return markers;
}

/** Sends an office's four files to an engine, one run each, in a programme of their own. */
export function itJoinsSources(engineOf) {
  it('joins ratings, a roster, observations and a survey as the merged table, and erases from them all', async () => {
    const [engine, user] = [engineOf(), workspace()];
    const markers = await leaveDeleteMarker(engine.target, teacherId(7));
    const { files, merged } = officeFiles();
    const config = ['--config', user.write('office.yaml', `name: office\n${OFFICE_PROGRAMME}`), '--term', TERM];
    const json = (...words) => user.json(...words, '--programme', 'office', ...engine.target);
    for (const name of ['panel.csv', 'staff.csv', 'observations.csv', 'survey.csv']) {
      await json('run', user.write(name, files[name]), ...config);
    }
    await user.json('run', user.write('merged.csv', merged), ...config, '--state', 'merged', '--out', 'merged-out');
    expect(user.read('lectern-out/scores.csv')).toBe(user.read('merged-out/scores.csv'));
    const stored = async () => (await engine.contents()).map(({ name, bytes }) => name + bytes.toString());
    expect((await stored()).find((text) => text.includes(`office/${TERM}/survey.csv.txt`))).toMatch(
      /Unmatched.*"UNSEEN1".*"UNSEEN2"/s,
    );

    expect(await json('comments', TERM, '--release-unflagged')).toMatchObject({ released: 49, pending: 1 });
    await json('erase', teacherId(7).toLowerCase());
    expect(await markers()).toEqual([]);
    const traces = [teacherId(7), nameOf(7), emailOf(7), 'remark 7A', 'remark 7B'];
    const left = await stored();
    expect(traces.filter((trace) => left.some((text) => text.includes(trace)))).toEqual([]);
    expect(await json('comments', TERM, '--status', 'released')).toHaveLength(47);
  }, 300_000);
}
