import { describe, expect, it } from 'vitest';
import { requestsFor } from '../../../shared/app/steps/start.ts';
import { DirectoryObjects } from '../../../shared/store/backends/directory-objects.ts';
import { scratchFolder } from '../../support/cli.ts';
import { sampleEvent, sftpEvent } from '../../support/events.ts';

const KEY = 'incoming/teaching/2026-Fall/a+b 50%.csv';

async function bucketWith(content) {
  const drops = new DirectoryObjects(scratchFolder());
  await drops.put(KEY, content);
  const receipt = async () => (await drops.get('receipts/teaching/2026-Fall/a+b 50%.csv.txt'))?.toString();
  return { receipt, requests: (message) => requestsFor(drops, message) };
}

describe('an SFTP upload', () => {
  const aRun = [expect.objectContaining({ programme: 'teaching', drops: [KEY] })];

  it("starts no run on the bucket's word, and one when the server says that it is whole", async () => {
    const { requests } = await bucketWith('12345');
    const notification = JSON.parse(sampleEvent('start').Records[0].body);
    const [record] = notification.Records;
    record.s3.object.key = encodeURIComponent(KEY);
    expect(await requests(notification)).toEqual(aRun);
    record.userIdentity = { principalId: 'AWS:AROAEXAMPLE:registrar.0292f1e12f20d1a2eddc@s-1234abcd5678ef012' };
    expect(await requests(notification)).toEqual(['ignored']);
    const whole = sftpEvent('COMPLETED', { 'file-path': `/bucket/${KEY}`, bytes: 5 });
    expect(await requests(whole)).toEqual(aRun);
    expect(await requests(whole)).toEqual(await requests(whole));
  });

  it('by WinSCP starts its run when the .filepart is renamed', async () => {
    const { requests } = await bucketWith('12345');
    const part = `/bucket/${KEY}.filepart`;
    expect(await requests(sftpEvent('COMPLETED', { 'file-path': part, bytes: 5 }))).toEqual(['ignored']);
    const renamed = { 'original-file-path': part, 'renamed-file-path': `/bucket/${KEY}` };
    expect(await requests(sftpEvent('COMPLETED', renamed))).toEqual(aRun);
  });

  it('that broke off is never read, and its receipt says so', async () => {
    const { requests, receipt } = await bucketWith('123');
    expect(await requests(sftpEvent('FAILED', { 'file-path': `/bucket/${KEY}`, bytes: 3 }))).toEqual(['incomplete']);
    expect(await receipt()).toMatch(/^Rejected: the upload broke off/);
    // The event of an earlier, whole upload under the same name.
    expect(await requests(sftpEvent('COMPLETED', { 'file-path': `/bucket/${KEY}`, bytes: 5 }))).toEqual(['replaced']);
  });

  it('that broke off and was sent again leaves the later receipt alone', async () => {
    const { requests, receipt } = await bucketWith('12345');
    expect(await requests(sftpEvent('FAILED', { 'file-path': `/bucket/${KEY}`, bytes: 3 }))).toEqual(['replaced']);
    expect(await receipt()).toBeUndefined();
  });
});

describe('a yearly schedule', () => {
  const fire = (at, timeZone) =>
    requestsFor(undefined, {
      close: { programme: 'p', term: '{year-1}-Fall', at, yearly: { timeZone, except: ['fall 2035'] } },
    });

  it("closes the term of the year that it is in the programme's time zone", async () => {
    expect(await fire('2031-01-01T02:00:00Z', 'Asia/Tokyo')).toMatchObject([{ close: { term: '2030-Fall' } }]);
    expect(await fire('2031-01-01T02:00:00Z', 'America/Toronto')).toMatchObject([{ close: { term: '2029-Fall' } }]);
  });

  it('passes over a term that has a date of its own', async () => {
    expect(await fire('2036-01-15T18:00:00Z', 'UTC')).toEqual(['ignored']);
  });
});
