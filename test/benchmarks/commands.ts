/** Each command's whole-process time and peak memory, on small and large inputs. */
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { print, table } from '../../cli/print.ts';
import { exampleCsv } from '../../scripts/example-data.ts';
import { Random } from '../../shared/numerics/random.ts';
import { clamp } from '../../shared/numerics/stats.ts';
import { referenceFile } from '../support/reference.ts';
import { measureProcess } from './measure-process.ts';

const LECTERN = join(import.meta.dirname, '../../bin/lectern.js');
const RESPONSES_PER_SECTION = 40;
const ITEMS = 15;
const cwd = mkdtempSync(join(tmpdir(), 'lectern-bench-'));
const names = (count) => Array.from({ length: count }, (_, j) => `q${j + 1}`);

/** A generated survey with one row per student, who also gives the overall mark. */
function responsesFile(sections) {
  const path = join(cwd, `responses-${sections}.csv`);
  const random = new Random(1);
  const mark = (level) => clamp(Math.round(level + 0.8 * random.normal()), 1, 5);
  writeFileSync(path, `teacher,section,${names(ITEMS)},overall\n`);
  for (let section = 0; section < sections; section++) {
    const traits = [0, 1, 2].map(() => 3.7 + 0.5 * random.normal());
    const overall = 0.5 * traits[0] + 0.5 * Math.min(traits[1], traits[2]);
    const response = () =>
      `T${section >> 2},S${section},${names(ITEMS).map((_, j) => mark(traits[j % 3]))},${mark(overall)}\n`;
    appendFileSync(path, Array.from({ length: RESPONSES_PER_SECTION }, response).join(''));
  }
  return path;
}

function facultyFile(indicators, teachers) {
  const path = join(cwd, `faculty-${indicators}.csv`);
  writeFileSync(path, exampleCsv(names(indicators), teachers));
  return path;
}

const forget = () => rmSync(join(cwd, '.lectern'), { recursive: true, force: true });
const rows = [];

function time(input, words, options = {}) {
  const { seconds, mebibytes, stdout } = measureProcess([LECTERN, ...words], { cwd, ...options });
  rows.push([input, words[0], seconds, mebibytes]);
  return stdout;
}

function everyCommand(input, file, repeats) {
  for (const command of ['init', 'check', 'factors']) time(input, [command, file]);
  const { terms } = JSON.parse(time(input, ['run', file, '--json'], { repeats, prepare: forget }));
  const term = terms.at(-1);
  const [{ teacher, section }] = JSON.parse(time(input, ['scores', '--term', term, '--json']));
  for (const command of ['explain', 'dossier']) time(input, [command, teacher]);
  time(input, ['teachers', '--term', term]);
  for (const command of ['observe', 'runs', 'status']) time(input, [command]);
  const exclusion = ['exclude', teacher, '--section', section, '--term', term, '--reason', 'Timing'];
  for (const words of [['reports'], ['close', term], exclusion, ['reopen', term], ['rollback'], ['erase', teacher]])
    time(input, words, { repeats: 1 });
}

function runAlone(input, file) {
  time(input, ['run', file], { repeats: 1, prepare: forget });
  return readFileSync(join(cwd, '.lectern/workflow.log'), 'utf8');
}

/** Seconds and invocations per step, from a run's log. */
function stepTable(log) {
  const steps = Map.groupBy(
    log
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .filter(({ seconds }) => seconds),
    ({ step }) => step,
  );
  const total = (lines) => lines.reduce((sum, { seconds }) => sum + seconds, 0);
  return table(
    ['step', 'invocations', 'seconds'],
    [...steps].map(([step, lines]) => [step, lines.length, total(lines)]),
  );
}

try {
  time('', ['--help'], { repeats: 9 });
  everyCommand('miami', referenceFile('tasks/miami.csv'), 3);
  time('miami', ['compare', referenceFile('tasks/miami.csv'), '--no-claims'], { repeats: 1 });
  everyCommand('toronto-21-terms', referenceFile('data/toronto-21-terms.csv'), 1);
  const typical = runAlone('1,260 × 29 indicators', facultyFile(29, 1260));
  runAlone('1,260 × 200 indicators', facultyFile(200, 1260));
  runAlone('250,000 × 29 indicators', facultyFile(29, 250_000));
  runAlone('100,000 responses', responsesFile(2500));
  const large = runAlone('1,000,000 responses', responsesFile(25_000));
  print(table(['input', 'command', 'seconds', 'MiB'], rows));
  print(`\n1,260 × 29 indicators\n${stepTable(typical)}\n\n1,000,000 responses\n${stepTable(large)}`);
} finally {
  rmSync(cwd, { recursive: true });
}
