/** The built command, with other commands at work on the same state. */
import { get } from 'node:http';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { workspace } from '../support/cli.ts';
import { decide } from './support/actions.ts';
import { startServe } from './support/serve.ts';
import { survey } from './support/university.ts';
import { Visitor } from './support/visitor.ts';

const TERM = '2026-Fall';
const folder = workspace();
let [server, first, origin, office] = [];

beforeAll(async () => {
  server = startServe(folder);
  first = await server.address(0);
  ({ origin } = new URL(first));
  office = new Visitor(origin);
});
afterAll(() => server.child.kill());

it('signs the office in by the printed address, once', async () => {
  expect(origin).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect((await new Visitor(origin).open(`${first}x`)).status).toBe(401);
  expect(await (await office.open(first)).text()).toContain('Welcome to Lectern');
  const late = await new Visitor(origin).open(first);
  expect([late.status, await late.text()]).toEqual([401, expect.stringContaining('used already')]);

  await late.follow('Try again');
  await late.follow('Show a new address there');
  expect(late.markup).not.toContain(new URL(await server.address(1)).searchParams.get('code'));
  expect(await (await late.open(await server.address(1))).text()).toContain('Welcome to Lectern');
});

it.each(['portal.example.edu', 'localhost', '127.0.0.1:1'])('refuses the Host %s', async (host) => {
  const { statusCode } = await new Promise((resolve) =>
    get(`${origin}/sign-in`, { headers: { host }, agent: false }, resolve),
  );
  expect(statusCode).toBe(421);
});

it('shares its state with the command line while it runs', async () => {
  await folder.json('run', folder.write('survey.csv', survey(TERM)), '--term', TERM, '--workers', '1');
  await decide(office, TERM, 'Close the term', 'From the portal');
  expect(await office.text()).toContain('Term closed');
  expect((await folder.json('status')).log.at(-1)).toMatchObject({ action: 'close', reason: 'From the portal' });
});

it('says so when its port is taken', async () => {
  const { status, stderr } = await folder.lectern('serve', '--port', new URL(origin).port);
  expect([status, stderr]).toEqual([2, expect.stringContaining('is in use')]);
});

it('stops cleanly at Ctrl+C', async () => {
  server.child.kill('SIGINT');
  expect(await server.ended).toMatchObject({ status: 0, stderr: '' });
});
