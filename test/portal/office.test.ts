/** Mistakes, second thoughts and hostile forms, in one running story. */
import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { beforeAll, describe, expect, it } from 'vitest';
import { erase } from '../../shared/app/operations/erase/erase.ts';
import { programmeStatus } from '../../shared/app/queries/status.ts';
import { readAccessRecord } from '../../shared/store/portal/access-record.ts';
import { listAppeals } from '../../shared/store/portal/appeals.ts';
import { listReplies } from '../../shared/store/portal/replies.ts';
import { storedSessions } from '../../shared/store/portal/sessions.ts';
import { readProgrammeState } from '../../shared/store/programme-state.ts';
import { check, closeAndRelease, decide, upload } from './support/actions.ts';
import { startPortal } from './support/local-portal.ts';
import {
  CHAIR,
  commentOn,
  emailOf,
  idOf,
  OFFICE,
  REGISTRAR,
  roster,
  SETTINGS,
  sectionOf,
  survey,
  TEACHER,
} from './support/university.ts';

/** A slash and markup, which must stay text in every address and page. */
const TERM = '2026/27 <i>&';
let [portal, office] = [];

const status = async () => programmeStatus(portal.store, await readProgrammeState(portal.store.table, 'default'));
const openTerm = (path, more = {}) => office.open(`/p/default/${path}?${new URLSearchParams({ term: TERM, ...more })}`);
const exported = async () => (await openTerm('export', { what: 'scores', format: 'csv' })).markup;

async function discard(user, name) {
  await user.open('/p/default/upload');
  await user.press(`Remove ${name}`);
}

beforeAll(async () => {
  portal = await startPortal();
  office = await portal.as(OFFICE);
  await upload(office, { 'settings.yaml': SETTINGS, 'survey.csv': survey(TERM) }, TERM);
  await upload(office, { 'staff.csv': roster() });
});

describe('a bad upload', () => {
  it.each([
    ['empty.csv', '', /empty/],
    ['photo.csv', Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'), /photo\.csv/],
    ['broken.yaml', 'minResponses: many', /minResponses must be a number/],
  ])('such as %s gets its cause, no way to send it, and no run', async (name, content, cause) => {
    const before = portal.started.length;
    await check(office, { [name]: content }, TERM);
    expect(await office.text()).toMatch(/cannot be used yet/);
    expect(await office.text()).toMatch(cause);
    expect(() => office.submission('Send')).toThrow();
    expect(portal.started.length).toBe(before);
    await discard(office, name);
  });

  it.each(['~$survey.xlsx', '../../table.csv', `${'long'.repeat(60)}.csv`])('named %s is not stored', async (name) => {
    await office.open('/p/default/upload');
    await office.attach(name, 'teacher\nT1\n');
    await office.press('Add the file');
    expect([office.status, await office.text()]).toEqual([422, expect.stringContaining('Nothing was changed')]);
    expect(await portal.store.drops.versions('uploads/')).toEqual([]);
  });

  it('warns when no term is named', async () => {
    await check(office, { 'survey.csv': survey('another') });
    expect(await office.text()).toContain('No term is named');
  });

  it('is not sent if it changed after it was checked, and is not shown to others', async () => {
    await check(office, { 'survey.csv': survey(TERM) }, TERM);
    const stale = office.submission('Send');
    await check(office, { 'survey.csv': survey('other') }, TERM);
    expect(await (await office.open(...stale)).text()).toContain('The files have changed since you looked');
    expect(await (await portal.as(REGISTRAR)).text()).not.toContain('survey.csv');
    await discard(office, 'survey.csv');
  });

  it('cannot carry settings from a registrar', async () => {
    const registrar = await portal.as(REGISTRAR);
    await check(registrar, { 'settings.yml': 'minResponses: 1', 'survey.csv': survey(TERM) }, TERM);
    expect(await registrar.text()).toContain('Only the teaching-quality office can change the settings');
    for (const name of ['settings.yml', 'survey.csv']) await discard(registrar, name);
  });
});

describe('a form', () => {
  it('that is sent three times at once starts one run, and a rollback sent twice undoes one change', async () => {
    const first = await exported();
    await check(office, { 'survey.csv': survey('second') }, TERM);
    const [sending, before] = [office.submission('Send'), portal.started.length];
    const answers = await Promise.all([1, 2, 3].map(() => office.request(...sending)));
    const places = new Set(answers.map(({ headers }) => headers.get('location')));
    expect([portal.started.length - before, places.size]).toEqual([1, 1]);
    await office.open([...places][0]);
    expect(await exported()).not.toBe(first);

    await openTerm('rollback');
    await office.fill('Reason', 'The wrong export');
    const undoing = office.submission('Roll back');
    for (const _ of [1, 2])
      expect(await (await office.open(...undoing)).text()).toContain('The change has been undone');
    expect(await exported()).toBe(first);
  });

  it.each([
    ['comes from another site', (init) => Object.assign(init.headers, { origin: 'https://other.example.edu' })],
    ['has no token', ({ body }) => body.delete('token')],
    ['has a wrong token', ({ body }) => body.set('token', 'f'.repeat(64))],
    ['is JSON', (init) => Object.assign(init, { body: JSON.stringify(Object.fromEntries(init.body)) })],
  ])('that %s is refused', async (_, spoil) => {
    await openTerm('withdraw');
    await office.fill('Reason', 'Not the office’s own');
    const [url, init] = office.submission('Withdraw the term');
    spoil(init);
    expect((await office.request(url, init)).status).toBe(403);
    expect((await status()).terms[0].run).not.toBeNull();
  });

  it('that is refused says why, and keeps what was typed', async () => {
    await openTerm('release');
    await office.fill('Reason', 'Too "early"');
    await office.press('Release the term');
    expect(await office.text()).toContain(`${TERM} is not closed`);
    expect(office.markup).toContain('value="Too &quot;early&quot;"');
    await office.fill('Reason', '  ');
    expect(await (await office.press('Release the term')).text()).toContain('Give a reason');
  });
});

describe('the office', () => {
  it('decides about a file that would withdraw many evaluations', async () => {
    await check(
      office,
      { 'survey.csv': survey(TERM, (rows) => rows.filter(({ teacher }) => teacher < idOf(10))) },
      TERM,
    );
    expect(await office.text()).toContain('it will wait for the office’s decision');
    await office.press('Send');
    await office.follow('Decide about the waiting file');
    await office.follow('Decide');
    await office.fill('Reason', 'Those classes were cancelled');
    await office.press('Accept the file');
    expect(await office.text()).toContain('5 withdrawn');
    await office.follow('CSV of the changes');
    expect(office.markup.match(/withdrawn/g)).toHaveLength(5);
  });

  it('is told which change it would undo, and undoes no other', async () => {
    await openTerm('rollback');
    expect(await office.text()).toContain('Those classes were cancelled');
    await office.fill('Reason', 'Second thoughts');
    const stale = office.submission('Roll back');
    await upload(office, { 'survey.csv': survey(TERM) }, TERM);
    expect(await (await office.open(...stale)).text()).toContain('since you opened this page');
  });

  it('withdraws a term, and brings it back from its run', async () => {
    const before = await exported();
    await decide(office, TERM, 'Withdraw the whole term', 'The wrong year', 'Withdraw the term');
    expect([office.status, (await status()).terms]).toEqual([200, []]);
    await office.open(`/p/default/run?run=${portal.started.at(-1).run}`);
    await office.follow('Return to this run');
    await office.fill('Reason', 'It was the right year');
    await office.press('Roll back');
    expect(await exported()).toBe(before);
  });

  it('edits the settings, and sees them take effect', async () => {
    await office.open('/p/default/settings');
    expect(office.markup).toContain('- comments');
    await office.fill('The programme file', `${SETTINGS}bands: papers`);
    await office.fill('When do they apply?', TERM);
    await office.press('Check these settings');
    await office.press('Send');
    expect(await exported()).toMatch(/,(good|moderate|pass|fail),/);
  });

  it('scores a term again, with its reason in the log', async () => {
    await decide(office, TERM, 'Train the model again', 'New ratings', 'Train it again');
    expect(await office.text()).toContain('Term scored again');
    expect((await status()).log.at(-1)).toMatchObject({ action: 'retrain', reason: 'New ratings' });
  });

  it('must edit a comment to redact it', async () => {
    await openTerm('comments');
    await office.choose('Redact', 'What an idiot');
    expect(await (await office.press('Save this page’s decisions')).text()).toContain('left its text as it was');
  });

  it("does not undo a colleague's review from a page that was open meanwhile", async () => {
    await openTerm('comments');
    const stale = office.submission('Save this page’s decisions');
    await office.choose('Hide', commentOn(2, TERM));
    await office.choose('Later', commentOn(3, TERM));
    await office.press('Save this page’s decisions');
    stale[1].body.set('form', 'of a colleague');
    expect(await (await office.open(...stale)).text()).toMatch(/To review \(1\).*Released \(13\).*Hidden \(1\)/);
  });

  it('excludes an evaluation, and gives it its score back', async () => {
    const before = await exported();
    for (const [link, button, outcome] of [
      ['Exclude', 'Exclude the evaluation', 'Evaluation excluded'],
      ['End the exclusion', 'End the exclusion', 'Exclusion ended'],
    ]) {
      await openTerm('teacher', { teacher: idOf(2) });
      await office.follow(`${link} (${sectionOf(2)}, ${TERM})`);
      await office.fill('Reason', 'A mix-up');
      expect(await (await office.press(button)).text()).toContain(outcome);
    }
    expect(await exported()).toBe(before);
  });

  it('sets aside a file that came after the close', async () => {
    await closeAndRelease(office, TERM);
    await upload(office, { 'survey.csv': survey('late') }, TERM);
    await office.open('/');
    await office.follow('Decide');
    await office.fill('Reason', 'Too late');
    await office.press('Set it aside');
    expect((await status()).waiting).toEqual([]);
  });

  it("downloads every teacher's page, with an index of their addresses", async () => {
    const { 'index.csv': index, ...pages } = unzipSync((await openTerm('pages')).bytes);
    const [, email, , file] = strFromU8(index).split(/\r?\n/)[1].split(',');
    expect([Object.keys(pages).length, email]).toEqual([14, emailOf(TEACHER)]);
    expect(strFromU8(pages[file])).toContain(sectionOf(TEACHER, 'B'));
  });

  it('gets pages that are not cached and may load nothing, in which markup stays text', async () => {
    for (const path of ['', 'term', 'teachers', 'runs', 'log', 'access', 'comments', 'nowhere']) {
      const { headers, markup } = await openTerm(path);
      expect(headers.get('cache-control')).toBe('no-store');
      expect(headers.get('content-security-policy')).toMatch(
        /^default-src 'none';.*frame-ancestors 'none'; style-src 'sha256-[^']+'; img-src data:; form-action 'self'$/,
      );
      expect(markup).not.toMatch(/<i>|<script| style=/);
    }
  });
});

describe('a teacher', () => {
  let teacher;
  const write = async (link, label, text, button) => {
    await teacher.open('/');
    await teacher.follow(`${link} (${sectionOf(TEACHER)}, ${TERM})`);
    await teacher.fill(label, text);
    return teacher.submission(button);
  };

  it('can change and remove a reply, which goes into exports as text', async () => {
    teacher = await portal.as(emailOf(TEACHER));
    await teacher.open(...(await write('Add a reply', 'Your reply', 'x'.repeat(4001), 'Save the reply')));
    expect(await teacher.text()).toContain('Shorten it to 4,000');
    await teacher.open(...(await write('Add a reply', 'Your reply', 'First thoughts', 'Save the reply')));
    await teacher.open(...(await write('Change my reply', 'Your reply', '=1+1', 'Remove my reply')));
    expect(await listReplies(portal.store.table, 'default')).toEqual([]);
    await teacher.open(...(await write('Add a reply', 'Your reply', '=1+1', 'Save the reply')));
    expect(await exported()).toContain("'=1+1");
  });

  it('has one open appeal for a section, which gets one answer', async () => {
    const fromTwoTabs = [];
    for (const text of ['One', 'Two'])
      fromTwoTabs.push(await write('Appeal', 'What is wrong?', text, 'Send the appeal'));
    const statuses = async (user, forms) =>
      (await Promise.all(forms.map((form) => user.request(...form)))).map(({ status }) => status).sort();
    expect(await statuses(teacher, fromTwoTabs)).toEqual([303, 422]);

    const [{ id }] = await listAppeals(portal.store.table, 'default');
    const answers = [];
    for (const decision of ['Decline it', 'Uphold it, and put']) {
      await openTerm('answer', { teacher: idOf(TEACHER), id });
      await office.choose(decision);
      await office.fill('Answer', decision);
      answers.push(office.submission('Send the answer'));
    }
    expect(await statuses(office, answers)).toEqual([303, 422]);
    await teacher.open(...(await write('Appeal', 'What is wrong?', 'New facts', 'Send the appeal')));
    expect(await listAppeals(portal.store.table, 'default')).toHaveLength(2);
  });

  it('who is erased leaves no reply, appeal, session, unsent file or line of the access record', async () => {
    const chair = await portal.as(emailOf(CHAIR));
    await chair.follow(idOf(TEACHER));
    await chair.follow('Back to Botany');
    await chair.follow(idOf(3));
    await check(office, { 'survey.csv': survey('unsent') }, TERM);
    const { table } = portal.store;
    for (const person of [TEACHER, CHAIR])
      await erase(portal.store, { programme: 'default', by: OFFICE, teacher: idOf(person) });

    const record = await readAccessRecord(table, 'default');
    const left = [
      record,
      await listReplies(table, 'default'),
      await listAppeals(table, 'default'),
      await storedSessions(table),
    ];
    expect(JSON.stringify(left)).not.toMatch(/t000[15]/i);
    expect(record.find((entry) => entry.teacher === idOf(3))).toMatchObject({ action: 'viewed a dossier' });
    const files = globSync('drops/uploads/**', { cwd: portal.folder }).map((file) => join(portal.folder, file));
    expect(files.filter((file) => statSync(file).isFile() && readFileSync(file).includes(idOf(TEACHER)))).toEqual([]);
    expect((await teacher.open('/')).url).toContain('/sign-in');
  });
});
