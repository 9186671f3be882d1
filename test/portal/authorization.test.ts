/** Tries every route that the application has as every kind of person, and looks for what each must not see. */
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { createPortal } from '../../portal/app.ts';
import { sha256 } from '../../shared/domain/common/hash.ts';
import { readAccessRecord } from '../../shared/store/portal/access-record.ts';
import { listAppeals } from '../../shared/store/portal/appeals.ts';
import { readProgrammeState } from '../../shared/store/programme-state.ts';
import { closeAndRelease, decide, upload } from './support/actions.ts';
import { startPortal } from './support/local-portal.ts';
import { APPEAL, REPLY } from './support/semester.ts';
import {
  CHAIR,
  COLLEAGUE,
  commentOn,
  emailOf,
  idOf,
  OFFICE,
  OTHER_CHAIR,
  REGISTRAR,
  roster,
  SETTINGS,
  sectionOf,
  survey,
  TEACHER,
} from './support/university.ts';

const [RELEASED, UNRELEASED] = ['2026-Spring', '2026-Fall'];
const ELSEWHERE = 'elsewhere@example.edu';

const PEOPLE = {
  office: OFFICE,
  registrar: REGISTRAR,
  teacher: emailOf(TEACHER),
  chair: emailOf(CHAIR),
  'another teacher': emailOf(COLLEAGUE),
  "another department's chair": emailOf(OTHER_CHAIR),
  "another programme's registrar": ELSEWHERE,
};

/** Routes outside any programme. They show no results, so each is only searched for leaks. */
const OUTSIDE = ['/', '/sign-in', '/sign-in/start', '/sign-in/callback', '/account'];

/** Who may use each route on the first teacher's section in Botany. This is written from the manual, not the code. */
const ALLOWED = new Map([
  ['', ['office', 'registrar', 'teacher', 'chair', 'another teacher', "another department's chair"]],
  ...['/upload', '/check', '/runs', '/run'].map((path) => [path, ['office', 'registrar']]),
  ...['/teacher', '/dossier'].map((path) => [path, ['office', 'teacher']]),
  ...['/reply', '/appeal'].map((path) => [path, ['teacher']]),
  ...['/department', '/department/dossier'].map((path) => [path, ['office', 'chair']]),
  ...'settings report log term close release reopen retrain rollback withdraw exclude waiting comments teachers explain export pages appeals answer access sessions'
    .split(' ')
    .map((path) => [`/${path}`, ['office']]),
]);

/** Each private text, and who may ever see it. */
const SECRETS = [
  [sectionOf(TEACHER, 'B'), ['office', 'teacher', 'chair']],
  [REPLY.slice(0, 24), ['office', 'teacher', 'chair']],
  [APPEAL, ['office', 'teacher']],
  [commentOn(TEACHER, RELEASED), ['office', 'teacher']],
  [commentOn(TEACHER, UNRELEASED), ['office']],
  ['idiot', ['office']],
  [sectionOf(4), ['office', "another department's chair"]],
  [UNRELEASED, ['office', 'registrar']],
];

const routes = createPortal({ origin: 'http://127.0.0.1' }).routes.filter(
  ({ method, path }) => `${method} ${path}` !== 'ALL /*',
);
const inProgramme = routes
  .filter(({ path }) => !OUTSIDE.includes(path))
  .map(({ method, path }) => ({ method, page: path.replace('/p/:programme', '') }));

let portal;
let target;
const visitors = new Map();

beforeAll(async () => {
  portal = await startPortal();
  portal.staff.registrars.push({ email: ELSEWHERE, programme: 'other' });
  const office = await portal.as(OFFICE);
  await upload(office, { 'settings.yaml': SETTINGS, 'staff.csv': roster(), 'survey.csv': survey(RELEASED) }, RELEASED);
  await upload(office, { 'survey.csv': survey(UNRELEASED) }, UNRELEASED);
  for (const term of [RELEASED, UNRELEASED]) {
    await office.open(`/p/default/comments?term=${term}`);
    await office.press('Save this page’s decisions');
  }
  await closeAndRelease(office, RELEASED);
  await decide(office, UNRELEASED, 'Close the term', 'Done');
  for (const [role, email] of Object.entries(PEOPLE)) visitors.set(role, await portal.as(email));

  const teacher = visitors.get('teacher');
  for (const [link, label, text, button] of [
    ['Add a reply', 'Your reply', REPLY, 'Save the reply'],
    ['Appeal', 'What is wrong?', APPEAL, 'Send the appeal'],
  ]) {
    await teacher.follow(`${link} (${sectionOf(TEACHER)}, ${RELEASED})`);
    await teacher.fill(label, text);
    await teacher.press(button);
  }
  const [{ id }] = await listAppeals(portal.store.table, 'default');
  target = {
    teacher: idOf(TEACHER),
    department: 'Botany',
    section: sectionOf(TEACHER),
    term: RELEASED,
    run: portal.started[0].run,
    id,
    what: 'scores',
  };
});

const tokenOf = (visitor) => sha256(`form ${[...(visitor.cookies.get(portal.origin)?.values() ?? [])][0]}`);

/** A POST carries the visitor's true token and no button, so that only the rule can answer "not open to you". */
async function attempt(visitor, { method, page }, changes = {}) {
  const parameters = Object.entries({ ...target, ...changes }).filter(([, value]) => value !== undefined);
  const body = method === 'POST' ? new URLSearchParams({ token: tokenOf(visitor) }) : undefined;
  const response = await visitor.request(`/p/default${page}?${new URLSearchParams(parameters)}`, { method, body });
  const text = await response.text();
  return {
    status: response.status,
    text,
    location: response.headers.get('location'),
    isRefused: text.includes('not open to you'),
  };
}

const leaks = (role, text) => SECRETS.filter(([secret, readers]) => text.includes(secret) && !readers.includes(role));
const withoutEcho = (text) => text.replace(/(href|action)="[^"]*"/g, '');

it('has a rule here for every route, and a route for every rule', () => {
  expect(new Set(inProgramme.map(({ page }) => page))).toEqual(new Set(ALLOWED.keys()));
  expect(new Set(routes.map(({ method }) => method))).toEqual(new Set(['GET', 'POST']));
});

describe.each(inProgramme)('$method $page', (route) => {
  const allowed = ALLOWED.get(route.page) ?? [];

  it('is open to those roles alone, and shows nobody what is not theirs', async () => {
    for (const [role, visitor] of visitors) {
      const { status, text, isRefused } = await attempt(visitor, route);
      expect(isRefused, role).toBe(!allowed.includes(role));
      expect(status, role).toBeLessThan(500);
      for (const changes of [{}, { term: undefined }, { term: undefined, download: 'yes', to: UNRELEASED }]) {
        const page = Object.keys(changes).length > 0 ? (await attempt(visitor, route, changes)).text : text;
        expect(leaks(role, withoutEcho(page)), role).toEqual([]);
      }
    }
  });

  it('is refused to all but the office before release, and for a preview', async () => {
    for (const [role, visitor] of [...visitors].filter(([role]) => role !== 'office')) {
      for (const changes of [
        { term: UNRELEASED },
        { term: 'fall 2026' },
        { as: `teacher:${idOf(TEACHER)}` },
        { as: 'chair:Botany' },
      ]) {
        expect(await attempt(visitor, route, changes), role).toMatchObject({ status: 403, isRefused: true });
      }
    }
  });

  it('shows the office in a preview what that person gets, and changes nothing', async () => {
    for (const [role, as] of [
      ['teacher', `teacher:${idOf(TEACHER)}`],
      ['chair', 'chair:Botany'],
    ]) {
      const { text, isRefused } = await attempt(visitors.get('office'), route, { as });
      expect(isRefused, role).toBe(route.method === 'POST' || !allowed.includes(role));
      expect(leaks(role, text), role).toEqual([]);
    }
  });

  it('asks for a sign-in without a session, and with one that has expired', async () => {
    const signedOut = await attempt(portal.visitor(), route);
    vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 8 * 3600_000);
    for (const answer of [signedOut, await attempt(visitors.get('office'), route)]) {
      if (route.method === 'GET')
        expect(answer).toMatchObject({ status: 303, text: '', location: expect.stringMatching(/^\/sign-in\?/) });
      else expect(answer.status).toBe(401);
      expect(leaks('nobody', withoutEcho(answer.text))).toEqual([]);
    }
  });
});

it('shows each secret to each of its readers somewhere, so the search above can fail', async () => {
  const shown = new Map();
  for (const [role, visitor] of visitors) {
    const pages = ['/teacher', '/department/dossier', '/runs', '/comments', '/export'];
    const changes = [{}, { term: UNRELEASED }, { term: undefined }, { department: 'Drama', teacher: idOf(4) }];
    const answers = await Promise.all(
      pages.flatMap((page) => changes.map((one) => attempt(visitor, { method: 'GET', page }, one))),
    );
    shown.set(role, answers.map(({ text }) => withoutEcho(text)).join());
  }
  expect(
    SECRETS.flatMap(([secret, readers]) =>
      readers.filter((role) => !shown.get(role).includes(secret)).map((role) => [secret, role]),
    ),
  ).toEqual([]);
});

it.each(OUTSIDE)('shows no results at %s', async (path) => {
  for (const visitor of [portal.visitor(), visitors.get('another teacher')]) {
    expect(leaks('nobody', await (await visitor.request(path)).text())).toEqual([]);
  }
});

it('checks the parameter that the page then uses, when one is given twice', async () => {
  const page = await visitors
    .get('another teacher')
    .open(`/p/default/teacher?teacher=${idOf(COLLEAGUE)}&teacher=${idOf(TEACHER)}`);
  expect(await page.text()).toContain(sectionOf(COLLEAGUE));
  expect(leaks('another teacher', page.markup)).toEqual([]);
});

it("does not show a chair another department's teacher through their own", async () => {
  const answer = await attempt(
    visitors.get('chair'),
    { method: 'GET', page: '/department/dossier' },
    { teacher: idOf(4) },
  );
  expect(answer.status).toBe(404);
});

it("records each view of someone else's results, and none of one's own", async () => {
  const entries = () => readAccessRecord(portal.store.table, 'default');
  for (const route of inProgramme.filter(({ method }) => method === 'GET')) {
    for (const role of ['office', 'chair']) {
      const before = (await entries()).length;
      const { text } = await attempt(visitors.get(role), route);
      if (!SECRETS.slice(0, -1).some(([secret]) => withoutEcho(text).includes(secret))) continue;
      const [latest, ...rest] = await entries();
      expect([rest.length, latest.by.user], route.page).toEqual([before, PEOPLE[role]]);
    }
  }
  const before = await entries();
  await visitors.get('teacher').open('/');
  expect(await entries()).toEqual(before);
});

describe('a change of roles or of release', () => {
  const status = async (role, page) => (await attempt(visitors.get(role), { method: 'GET', page })).status;

  it('gives a registrar no role by a roster of their own, but by one that the office sends', async () => {
    const naming = roster().replace(emailOf(CHAIR), REGISTRAR);
    await upload(visitors.get('registrar'), { 'staff.csv': naming }, RELEASED);
    expect([await status('registrar', '/department'), await status('teacher', '/teacher')]).toEqual([403, 200]);
    await upload(visitors.get('office'), { 'staff.csv': naming.replace(emailOf(14), '') }, RELEASED);
    expect(await status('registrar', '/department')).toBe(200);
  });

  it('takes a role away within the session, by the settings or by the roster', async () => {
    portal.staff.registrars.length = 0;
    expect(await status('registrar', '/upload')).toBe(403);
    await upload(visitors.get('office'), { 'staff.csv': roster({ chairs: [OTHER_CHAIR] }) }, RELEASED);
    expect([await status('chair', '/department'), await status('teacher', '/teacher')]).toEqual([403, 200]);
  });

  it('hides a reopened term at once', async () => {
    await decide(visitors.get('office'), RELEASED, 'Reopen the term', 'A late file');
    expect((await readProgrammeState(portal.store.table, 'default')).terms[0].state).toBe('open');
    expect(await status('teacher', '/teacher')).toBe(403);
    expect(leaks('nobody', (await visitors.get('teacher').open('/')).markup)).toEqual([]);
  });
});
