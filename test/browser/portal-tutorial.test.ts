/** The steps of docs/tutorial.md, "In the portal", through `lectern serve`. */
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { startServe } from '../portal/support/serve.ts';
import { workspace } from '../support/cli.ts';
import { launchChromium } from './chromium.ts';
import { BrowserUser } from './portal-user.ts';

const folder = workspace();
const faults = [];
let [server, browser, office] = [];

beforeAll(async () => {
  await folder.lectern('example', 'college');
  server = startServe(folder);
  browser = await launchChromium();
  const address = await server.address(0);
  office = await BrowserUser.start(browser, new URL(address).origin, faults);
  await office.open(address);
});
afterEach(() => expect(faults.splice(0)).toEqual([]));
afterAll(async () => {
  await browser?.close();
  server.child.kill();
  await server.ended;
});

async function add(file, term) {
  await office.attach(file, folder.read(`college/${file}`));
  await office.press('Add the file');
  await office.fill('Which term', term);
  await office.press('See how they read');
}

async function decide(link, reason, button = link) {
  await office.follow(link);
  await office.fill('Reason', reason);
  await office.press(button);
}

it('drafts the settings from a first export', async () => {
  await office.follow('Upload a file');
  await add('2026-Spring.csv', '2026-Spring');
  expect(await office.page.getByLabel('Which column is the overall rating?').inputValue()).toBe('Overall');
  await office.choose('Comments');
  await office.press('Read the file with these answers');
  expect(await office.text()).toMatch(/\d+ comments kept/);
  await office.press('Send');
  expect(await office.text()).toContain('Files scored');
});

it('takes the earlier terms and the roster', async () => {
  for (const [file, term, outcome] of [
    ['2025-Spring.csv', '2025-Spring', 'Files scored'],
    ['2025-Fall.csv', '2025-Fall', 'Files scored'],
    ['staff.csv', '', 'A roster of 72 teachers'],
  ]) {
    await office.follow('Upload');
    await add(file, term);
    await office.press('Send');
    expect(await office.text()).toContain(outcome);
  }
});

it('refuses the first try, and scores the correction', async () => {
  await office.follow('Upload');
  await add('2026-Fall-first-try.csv', '2026-Fall');
  expect(await office.text()).toMatch(/cannot be used yet.*row \d+, column "Overall".*44/);
  await office.press('Remove it and choose another');
  await add('2026-Fall.csv', '2026-Fall');
  await office.press('Send');
  await office.follow('Read the report');
  expect(await office.text()).toContain('2026-Fall');
  await office.page.goBack();
});

it('closes the term, reviews its comments and releases it', async () => {
  await office.follow('Go to 2026-Fall');
  await decide('Close the term', 'The survey has ended');
  await office.follow('Go to 2026-Fall');
  await office.follow('Review comments');
  await office.press('Save this page’s decisions');
  await office.unfold();
  await office.press(/^Release all \d+ unread$/);
  await office.follow('2026-Fall');
  await decide('Release the term', 'Comments reviewed');
  expect(await office.text()).toContain('The term is released');
});

it("excludes a section, and shows it in the teacher's view", async () => {
  await office.follow('Teachers');
  await office.follow('T0005');
  await decide('Exclude (BIO202, 2026-Fall)', 'Taught by a substitute from week 3', 'Exclude the evaluation');
  expect(await office.text()).toContain('0 added, 1 changed, 0 withdrawn');
  await office.follow('T0005');
  await office.follow('Preview as this teacher');
  expect(await office.text()).toMatch(/this is what T0005 sees now.*Taught by a substitute from week 3/);
  await office.follow('End the preview');
  await office.follow('History');
  await office.follow('Decisions');
  expect(await office.text()).toContain('The survey has ended');
});
