/** `npm start`: runs a generated faculty through the workflow, and sets up a generated college for the portal. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { TERMS } from '../cli/example/college.ts';
import { loadProgramme } from '../cli/files.ts';
import { exampleCsv } from './example-data.ts';

const CONFIG = 'examples/faculty-performance.yaml';
const FACULTY = 'lectern-out/example';
const COLLEGE = 'lectern-out/college';
const TEACHERS = 1260;

function lectern(words: string[], stdio: 'inherit' | 'pipe' = 'pipe'): void {
  execFileSync(process.execPath, ['bin/lectern.js', ...words], { stdio });
}

async function runFaculty(): Promise<void> {
  const { columns } = await loadProgramme(CONFIG);
  const file = `${FACULTY}/generated.csv`;
  mkdirSync(FACULTY, { recursive: true });
  writeFileSync(file, exampleCsv(columns.indicators ?? [], TEACHERS));
  const words = [
    'run',
    file,
    '--config',
    CONFIG,
    '--term',
    '2026-Fall',
    '--out',
    FACULTY,
    '--state',
    `${FACULTY}/state`,
  ];
  console.log(
    `Generated ${TEACHERS} teachers, most of them rated by a panel. Running: npx lectern ${words.join(' ')}\n`,
  );
  lectern(words, 'inherit');
}

/** Every term but the latest is closed and released. The state gets its name once it is whole. */
function setUpCollege(): void {
  const [config, state] = [`${COLLEGE}/survey.yaml`, `${COLLEGE}/unfinished`];
  const onState = (...words: string[]) => lectern([...words, '--state', state]);
  const inWorkflow = (...words: string[]) => onState(...words, '--out', COLLEGE);
  console.log(`\nSetting up a generated college, with ${TERMS.length} terms of a course survey and a roster…`);
  for (const leftover of [config, state]) rmSync(leftover, { recursive: true, force: true });
  lectern(['example', COLLEGE]);
  lectern(['init', `${COLLEGE}/${TERMS[0]}.csv`, '--name', 'survey', '--comments', 'Comments', '--out', config]);
  inWorkflow('run', `${COLLEGE}/staff.csv`, '--config', config);
  for (const term of TERMS) {
    inWorkflow('run', `${COLLEGE}/${term}.csv`, '--term', term);
    if (term === TERMS.at(-1)) break;
    inWorkflow('close', term, '--reason', 'The survey has ended');
    onState('comments', term, '--release-unflagged');
    onState('release', term, '--reason', 'Comments reviewed');
  }
  renameSync(state, `${COLLEGE}/state`);
}

await runFaculty();
if (!existsSync(`${COLLEGE}/state`)) setUpCollege();
console.log(`
The faculty's report is ${FACULTY}/report.html. To open the portal on the college:

    npx lectern serve --state ${COLLEGE}/state
`);
