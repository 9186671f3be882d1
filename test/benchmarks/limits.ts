/**
 * Puts a generated university through the workflow, with each step in a process of its own under its function's memory:
 * earlier terms, a last term, a new version of its file, and its close. Fails if a step takes 80% of its memory or half
 * of its time.
 *
 *     npm run bench -- limits [SHAPE] [--earlier N] [--whole N] [--memory MB] [--evaluations N] [--indicators N]
 *
 * The shapes are those of limit-files.ts. `--whole` says how many of the latest earlier terms are of full size; the others
 * have `--small` evaluations, so that twenty fill the bound on ratings from other terms.
 * With `--state DIR --minutes N` it stops after that time, and the same command goes on from there.
 */
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { execute } from '../../cli/local/execute.ts';
import { readWorkflow } from '../../cli/local/workflow.ts';
import { print, table } from '../../cli/print.ts';
import { HANDLER_RESOURCES } from '../../infra/handler-resources.ts';
import { runId } from '../../shared/domain/run/run.ts';
import { DirectoryObjects } from '../../shared/store/backends/directory-objects.ts';
import { dropKey, WORK } from '../../shared/store/keys.ts';
import { goOffline } from '../../shared/store/offline.ts';
import { lambdaProcess } from '../support/lambda-process.ts';
import { limitFile, PLAIN, SHAPES } from './limit-files.ts';

const DEFAULTS = { ...PLAIN, ...SHAPES.tall, earlier: 20, whole: 0, small: 1500, memory: 3008, minutes: Infinity };
/** Lambda gives a whole core at this size, and less in proportion below it. */
const ONE_CORE_MB = 1769;
/** A close's batches of pages are alike, and nothing reads their output, so this many stand for all. */
const PAGE_BATCHES = 3;
const programme = 'default';

const flags = Object.fromEntries([...Object.keys(DEFAULTS), 'state'].map((name) => [name, { type: 'string' }]));
const { values, positionals } = parseArgs({ options: flags, allowPositionals: true });
const [{ state, ...given }, [shape = 'tall']] = [values, positionals];
if (!SHAPES[shape]) throw new Error(`The shapes are ${Object.keys(SHAPES).join(', ')}.`);
const size = Object.fromEntries(
  Object.entries({ ...DEFAULTS, ...SHAPES[shape], ...given }).map(([name, text]) => [name, Number(text)]),
);
const folder = state ? resolve(state) : mkdtempSync(join(tmpdir(), 'lectern-limits-'));
const environment = {
  LECTERN_DROPS: join(folder, 'drops'),
  LECTERN_ARTIFACTS: join(folder, 'artifacts'),
  LECTERN_TABLE: join(folder, 'table.sqlite'),
};
const limitsOf = (step) => ({
  memoryMb: Math.min(HANDLER_RESOURCES[step].usefulMb, size.memory),
  seconds: HANDLER_RESOURCES[step].seconds,
});

const termName = (index) => `${2010 + (index >> 1)}-${index % 2 ? 'Fall' : 'Spring'}`;

/** The last term's first file searches all the families. The other runs search one, to save time. */
async function requestFor(index) {
  const term = termName(Math.min(index, size.earlier));
  if (index > size.earlier + 1) return { programme, run: runId(), drops: [], close: { term, by: 'benchmark' } };
  const evaluations = index < size.earlier - size.whole ? Math.min(size.small, size.evaluations) : size.evaluations;
  const [key, file] = [
    dropKey(programme, term, `generated.${size.workbook ? 'xlsx' : 'csv'}`),
    limitFile({ ...size, evaluations }, index),
  ];
  if (index === size.earlier) print(`${shape}: a file of ${(file.length / 2 ** 20).toFixed(1)} MiB`);
  await new DirectoryObjects(environment.LECTERN_DROPS).put(key, file);
  return {
    programme,
    run: runId(),
    drops: [key],
    options: index === size.earlier ? undefined : { models: ['linear'] },
  };
}

let running;

/** Calls a step, in a new process if the step before was another, and raises its figures in `worst` to what it took. */
async function measureCall(step, event, worst) {
  if (running?.step !== step) {
    running?.stop();
    running = { step, ...lambdaProcess(step, { environment, ...limitsOf(step) }) };
  }
  const { failed, body, peakMb, cpuSeconds } = await running.invoke(event);
  if (failed) {
    print(`${step}: ${body.errorMessage}`);
    finish(1);
  }
  const [mb, seconds] = worst[step] ?? [0, 0];
  worst[step] = [Math.max(mb, peakMb), Math.max(seconds, cpuSeconds)];
  return body;
}

/** Runs the workflow once. Calls that were answered before a stop are not made again. */
async function measureRun({ request, answers, worst }) {
  let [calls, pageBatches] = [0, 0];
  async function invoke(step, event) {
    if (step === 'pages' && pageBatches++ >= PAGE_BATCHES) return null;
    if (calls === answers.length) {
      if (process.uptime() > 60 * size.minutes) finish(0);
      answers.push(await measureCall(step, event, worst));
      writeFileSync(saved, JSON.stringify(progress));
    }
    return answers[calls++];
  }
  await execute({ definition: readWorkflow().definition, invoke, workers: 1 }, request, () => {});
  if (answers.at(-1).status !== 'published') throw new Error(`Run ${request.run} in ${folder} was not published.`);
}

/** Prints the figures, and says whether they are within bounds. */
function report(worst) {
  const percent = (used, allowed) => Math.round((100 * used) / allowed);
  const rows = Object.entries(worst).map(([step, [mb, cpuSeconds]]) => {
    const { memoryMb, seconds } = limitsOf(step);
    const taken = cpuSeconds * Math.max(1, ONE_CORE_MB / memoryMb);
    return [step, memoryMb, Math.round(mb), percent(mb, memoryMb), seconds, Math.ceil(taken), percent(taken, seconds)];
  });
  print(table(['step', 'MB given', 'peak MB', '%', 's given', 'longest call, s', '%'], rows));
  return rows.every((row) => row[3] < 80 && row[6] < 50);
}

function finish(status) {
  running?.stop();
  writeFileSync(saved, JSON.stringify(progress));
  print(`${progress.runs} of ${total} runs, of ${size.evaluations} evaluations with ${size.indicators} indicators`);
  const isWithinBounds = report(progress.worst);
  if (!state) rmSync(folder, { recursive: true });
  process.exit(isWithinBounds ? status : 1);
}

goOffline();
mkdirSync(folder, { recursive: true });
const saved = join(folder, 'progress.json');
const progress = existsSync(saved) ? JSON.parse(readFileSync(saved, 'utf8')) : { runs: 0, worst: {} };
const total = size.earlier + 3;
for (; progress.runs < total; progress.runs++) {
  if (!progress.request) {
    // As the bucket's lifecycle rule would.
    rmSync(join(environment.LECTERN_ARTIFACTS, WORK), { recursive: true, force: true });
    Object.assign(progress, { request: await requestFor(progress.runs), answers: [] });
  }
  await measureRun(progress);
  progress.request = undefined;
}
finish(0);
