import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { runId } from '../../shared/domain/run/run.ts';
import { check, signIn } from '../portal/support/actions.ts';
import { startPortal } from '../portal/support/local-portal.ts';
import { semester, TERM } from '../portal/support/semester.ts';
import { OFFICE, survey } from '../portal/support/university.ts';
import { launchChromium } from './chromium.ts';
import { BrowserUser } from './portal-user.ts';

let [portal, browser] = [];
const faults = [];
beforeAll(async () => {
  [portal, browser] = await Promise.all([startPortal(), launchChromium()]);
});
afterEach(() => expect(faults.splice(0)).toEqual([]));
afterAll(() => browser?.close());

const as = async (email) => signIn(await BrowserUser.start(browser, portal.origin, faults), email);

describe('a semester in the portal', () => {
  it.each(semester(as))('%s', (_, step) => step());
});

describe('the portal in a browser', () => {
  let office;
  beforeAll(async () => {
    office = await as(OFFICE);
  });

  it('lets the keyboard skip the header', async () => {
    await office.open('/');
    for (const key of ['Tab', 'Enter', 'Tab']) await office.page.keyboard.press(key);
    expect(await office.page.locator('main :focus').count()).toBe(1);
  });

  it("draws the report's charts, cut off from the portal's cookies and pages", async () => {
    await office.open(`/p/default/term?term=${TERM}`);
    await office.follow('Report');
    await office.page.locator('svg').first().waitFor();
    expect(await office.page.evaluate(() => window.origin)).toBe('null');
  });

  it('starts one run for a double click', async () => {
    await check(office, { 'survey.csv': survey('2027-Spring') }, '2027-Spring');
    const before = portal.started.length;
    await office.page.getByRole('button', { name: 'Send' }).dblclick();
    await office.page.getByText('Files scored').waitFor();
    expect(portal.started.length).toBe(before + 1);
  });

  it.each([
    'settings',
    'rollback?term=2027-Spring',
    `reopen?term=${TERM}`,
    'exclude?term=2027-Spring&teacher=T0002&section=SECT0002A',
    'department?department=Drama',
    'dossier?teacher=T0002',
    'explain?teacher=T0002&indicator=pace&value=5',
    'term?term=none',
    `run?run=${runId()}&paused=yes`,
    '../../account',
  ])('has an accessible page at %s', async (path) => {
    await office.open(`/p/default/${path}`);
    expect(await office.page.locator('h1').count()).toBe(1);
  });
});
