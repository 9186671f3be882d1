/**
 * Times a teacher's page in the portal, from the request to the last byte, on Toronto's 21 terms and on a tenth of its
 * teachers. `npm run bench -- portal [DIR]` keeps the two states in DIR, and uses them again.
 */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { StateFolder } from '../../cli/local/state-folder.ts';
import { table } from '../../cli/print.ts';
import { listen } from '../../portal/listen.ts';
import { Random } from '../../shared/numerics/random.ts';
import { Artifacts } from '../../shared/store/artifacts.ts';
import { DirectoryObjects } from '../../shared/store/backends/directory-objects.ts';
import { openTable } from '../../shared/store/backends/open-table.ts';
import { updateProgrammeState } from '../../shared/store/programme-state.ts';
import { Visitor } from '../portal/support/visitor.ts';
import { referenceFile } from '../support/reference.ts';

const REQUESTS = 300;
const LECTERN = join(import.meta.dirname, '../../bin/lectern.js');

const [header, ...lines] = readFileSync(referenceFile('data/toronto-21-terms.csv'), 'utf8').trim().split('\n');
const column = (rows, index) => [...new Set(rows.map((line) => line.split(',')[index]))];
const emailOf = (teacher) => `${teacher}@example.edu`;

async function openStore(cwd) {
  const folder = new StateFolder(join(cwd, '.lectern'), { create: false });
  const artifacts = new Artifacts(new DirectoryObjects(folder.artifacts));
  return { drops: new DirectoryObjects(folder.drops), artifacts, table: await openTable(folder.table) };
}

/** Scores every term, and marks it released. A close would store the same scores again, in a run for each term. */
async function prepare(cwd, rows) {
  const lectern = (...words) => execFileSync(process.execPath, [LECTERN, ...words], { cwd, stdio: 'pipe' });
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, 'survey.csv'), [header, ...rows].join('\n'));
  writeFileSync(
    join(cwd, 'staff.csv'),
    ['teacher,email', ...column(rows, 1).map((id) => `${id},${emailOf(id)}`)].join('\n'),
  );
  lectern('run', 'survey.csv', 'staff.csv', '--models', 'linear');
  await updateProgrammeState((await openStore(cwd)).table, 'default', ({ terms }) => {
    for (const pointer of terms) Object.assign(pointer, { state: 'closed', released: true });
  });
}

async function measure(cwd, rows) {
  if (!existsSync(cwd)) await prepare(cwd, rows);
  const { origin, close } = await listen(0, {
    store: await openStore(cwd),
    signIn: { issuer: 'benchmark', finish: async (callback) => callback.searchParams.get('user') },
    staff: { office: [], registrars: [] },
    programmes: [],
    onFault: console.error,
  });
  const [random, walls] = [new Random(1, 'portal'), []];
  let cpu = 0;
  for (let i = 0; i < REQUESTS; i++) {
    // Drawn by section, so that those with the longest records come up most.
    const [, teacher] = rows[random.below(rows.length)].split(',');
    const visitor = new Visitor(origin);
    await visitor.request(`/sign-in/callback?user=${emailOf(teacher)}`);
    const [started, used] = [performance.now(), process.cpuUsage()];
    const { markup } = await visitor.open(`/p/default/teacher?teacher=${teacher}`);
    walls.push(performance.now() - started);
    const { user, system } = process.cpuUsage(used);
    cpu += (user + system) / 1000;
    if (!markup.includes(`<h1>${teacher}</h1>`)) throw new Error(`${teacher} did not get their page.`);
  }
  await close();
  const [first] = walls;
  walls.sort((a, b) => a - b);
  const times = [first, walls[REQUESTS / 2], walls[0.95 * REQUESTS], cpu / REQUESTS];
  return [column(rows, 1).length, rows.length, ...times.map((ms) => Number(ms.toFixed(1)))];
}

const [kept] = process.argv.slice(2);
const folder = kept ?? mkdtempSync(join(tmpdir(), 'lectern-bench-'));
const tenth = lines.filter((line) => line.split(',')[1].endsWith('0'));
const results = [await measure(join(folder, 'tenth'), tenth), await measure(join(folder, 'whole'), lines)];
console.log(table(['teachers', 'evaluations', 'first ms', 'median ms', '95th percentile ms', 'mean CPU ms'], results));
if (!kept) rmSync(folder, { recursive: true });
