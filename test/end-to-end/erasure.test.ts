import { DynamoDBClient, paginateScan } from '@aws-sdk/client-dynamodb';
import { describe, expect, it, vi } from 'vitest';
import { erase } from '../../shared/app/operations/erase/erase.ts';
import { exclude } from '../../shared/app/operations/exclude.ts';
import { reviewComments } from '../../shared/app/operations/review-comments.ts';
import { commentsForReview } from '../../shared/app/queries/comments.ts';
import { listStandings } from '../../shared/app/queries/standings.ts';
import { termRows } from '../../shared/app/queries/terms.ts';
import { recordAccess } from '../../shared/store/portal/access-record.ts';
import { addAppeal } from '../../shared/store/portal/appeals.ts';
import { listReplies, writeReply } from '../../shared/store/portal/replies.ts';
import { MODEL } from '../../shared/store/schemas/model.ts';
import { writeScoreItems } from '../../shared/store/score-items.ts';
import { office, TERM } from '../support/office.ts';
import { emailOf, nameOf, officeFiles } from '../support/office-files.ts';
import { teacherId } from '../support/term-file.ts';

const { files } = officeFiles();
const ID = teacherId(7);
const TRACES = [ID, nameOf(7), emailOf(7), 'remark 7A', 'on medical leave', 'a private reply', 'a private appeal'];

/** Every object and item of the programme, as its key and its text. */
async function contents({ store, programme }) {
  const found = new Map<string, string>();
  for (const objects of [store.drops, store.artifacts.objects]) {
    for (const { key } of await objects.versions('')) found.set(key, Buffer.from(await objects.get(key)).toString());
  }
  for await (const { Items } of paginateScan(
    { client: new DynamoDBClient() },
    { TableName: process.env.LECTERN_TABLE },
  )) {
    for (const item of Items.filter(({ pk, sk }) => pk.S.split('#')[1] === programme || sk.S === programme)) {
      found.set(`${item.pk.S} ${item.sk.S}`, JSON.stringify(item));
    }
  }
  return found;
}

async function tracesIn(system, traces = TRACES) {
  const texts = [...(await contents(system))].map((entry) => entry.join(' ').toLowerCase());
  return traces.filter((trace) => texts.some((text) => text.includes(trace.toLowerCase())));
}

const eraseFrom = ({ store, programme }, teacher) => erase(store, { programme, teacher, by: 'tester' });

/** A closed term in which the teacher is in every kind of data. */
async function fullTerm() {
  const system = await office();
  const { store, programme, send, run, head } = system;
  const [decision, at] = [{ programme, by: 'tester', term: TERM }, '2027-01-01T00:00:00Z'];
  await send({
    ...files,
    [`${ID} late.csv`]: `teacher,section,responses,clarity,pace\n${ID}; ${teacherId(9)},C,12,3.5,3.6\n`,
  });
  await run(await exclude(store, { ...decision, teacher: ID, section: 'B', reason: 'on medical leave' }));
  const { comments } = await commentsForReview(store, await head(), TERM);
  await reviewComments(store, {
    ...decision,
    actions: comments.map(({ id, text }) => ({ id, action: 'redact', text })),
  });
  await writeReply(store.table, programme, { teacher: ID, term: TERM, section: 'A', text: 'a private reply', at });
  await writeReply(store.table, programme, {
    teacher: teacherId(9),
    term: TERM,
    section: 'C',
    text: `With ${nameOf(7)}`,
    at,
  });
  await addAppeal(store.table, programme, {
    id: '1',
    teacher: ID,
    term: TERM,
    section: 'A',
    text: 'a private appeal',
    at,
  });
  await recordAccess(store.table, programme, { by: { user: emailOf(7), teacher: ID }, action: 'viewed a pack' });
  await recordAccess(store.table, programme, { by: { user: 'office' }, action: 'viewed a dossier', teacher: ID });
  await system.close(TERM);
  return system;
}

describe('an erasure', () => {
  it("leaves no trace in any kind of data, and moves nobody else's score or standing", async () => {
    const system = await fullTerm();
    const { store, programme, head, scores } = system;
    const others = async () =>
      [...(await scores()).map(({ reply, ...score }) => score), ...(await listStandings(store, await head()))].filter(
        ({ teacher }) => teacher !== ID,
      );
    const models = async () => [...(await contents(system))].filter(([key]) => MODEL.matches(key));
    const [before, [fitted]] = [await others(), await models()];
    expect(await tracesIn(system)).toEqual(TRACES);
    await eraseFrom(system, ` ${ID.toLowerCase()} `);
    expect(await tracesIn(system)).toEqual([]);
    expect(await others()).toEqual(before);
    expect((await models())[0]).toEqual([fitted[0], expect.not.stringContaining(fitted[1])]);
    expect(await scores({ teacher: teacherId(9) })).toHaveLength(2);
    expect(await listReplies(store.table, programme)).toMatchObject([{ text: 'With [erased]' }]);

    const erased = await contents(system);
    await expect(eraseFrom(system, ID)).rejects.toThrow(/found nowhere/);
    expect(await contents(system)).toEqual(erased);
  });

  it('is finished by the next one, wherever it was interrupted', async () => {
    const system = await fullTerm();
    const { drops, artifacts, table } = system.store;
    let interruptions = 0;
    // Each attempt gets a few more writes than the last, so they stop at many different places.
    for (let allowed = 1; ; allowed += 2, interruptions++) {
      let left = allowed;
      for (const [target, method] of [
        [drops, 'put'],
        [drops, 'destroy'],
        [artifacts.objects, 'put'],
        [artifacts.objects, 'destroy'],
        [table, 'put'],
        [table, 'deleteAll'],
      ] as const) {
        const write = target[method].bind(target);
        vi.spyOn(target, method).mockImplementation((...args) =>
          left-- > 0 ? write(...args) : Promise.reject(new Error('killed')),
        );
      }
      const error = await eraseFrom(system, emailOf(7)).then(
        () => undefined,
        (thrown) => thrown,
      );
      vi.restoreAllMocks();
      if (!error) break;
      expect(error.message).toBe('killed');
    }
    expect(interruptions).toBeGreaterThan(5);
    expect(await tracesIn(system)).toEqual([]);
  });

  it('changes nothing for an id that is nobody’s, and names the near matches', async () => {
    const system = await office('seed: 1');
    await system.send({ 'a.csv': 'teacher,instructor name,clarity\nT0007,Name Seven,4.5\nT0800,Name Eight,3.5\n' });
    const before = await contents(system);
    await expect(eraseFrom(system, 'T7')).rejects.toThrow(/nothing was erased. Near matches: "T0007"\./);
    await expect(eraseFrom(system, 'Name Seven')).rejects.toThrow(/nothing was erased. Near matches: "T0007"\./);
    expect(await contents(system)).toEqual(before);
  });

  it('takes a doubled space, and the only teacher of a term', async () => {
    const system = await office('seed: 1');
    await system.send({ 'a.csv': 'teacher,clarity\nName Seven,4.5\n' });
    await eraseFrom(system, 'name  seven');
    expect([await tracesIn(system, ['Name Seven']), await system.scores()]).toEqual([[], []]);
    expect((await system.send({ 'b.csv': 'teacher,clarity\nT2,4.5\n' })).status).toBe('published');
  });

  it("reaches a team's score that is stored under all its names, as format 1 has it", async () => {
    const system = await office('seed: 1');
    const { store, programme } = system;
    const { run } = await system.send({ 'a.csv': 'teacher,clarity\nT0007; T0008,4.5\n' });
    const { dataset, scores } = await termRows(store.artifacts, { programme, run, term: TERM });
    const joint = (rows) => [{ ...rows[0], teacher: 'T0007; T0008' }];
    await writeScoreItems(store.table, { programme, run, term: TERM }, joint(dataset.evaluations), joint(scores));
    await eraseFrom(system, 'T0007');
    expect(await tracesIn(system, ['T0007', 'T0008'])).toEqual(['T0008']);
  });

  it('reaches someone who is only in a rejected file', async () => {
    const system = await office('seed: 1');
    await system.send({ 'a.csv': 'teacher,clarity\nT0007,splendid\nT0008,3.5\nT0009,4.5\n' });
    await eraseFrom(system, 'T0007');
    expect(await tracesIn(system, ['T0007', 'T0008'])).toEqual(['T0008']);
  });

  it("leaves others' answers when the id is an answer", async () => {
    const answers = ['Good', 'Very good', 'Poor', 'Good', 'Excellent'];
    const system = await office('seed: 1');
    await system.send({
      'a.csv': `teacher,clarity\n${['Good', 'T2'].flatMap((id) => answers.map((word) => `${id},${word}\n`)).join('')}`,
    });
    const [, other] = await system.scores();
    await eraseFrom(system, 'Good');
    const [file] = [...(await contents(system))].filter(([key]) => key.startsWith('files/'));
    expect(file[1].trim().split(/\s*\r\n/)).toEqual(['teacher,clarity', ...answers.map((word) => `T2,${word}`)]);
    expect(await system.scores()).toEqual([other]);
  });
});
