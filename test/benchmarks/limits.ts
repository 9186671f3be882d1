/**
 * Puts a generated university through the workflow, with each step in a process of its own under its function's memory:
 * earlier terms, a last term, and that term's close. Fails if a step takes 80% of its memory or half of its time.
 *
 *     npm run bench -- limits [--evaluations N] [--indicators N] [--responses N] [--earlier N] [--small N] [--memory MB]
 *
 * `--small` says how many of the oldest terms have only a hundredth of the evaluations. With `--state DIR --minutes N`
 * it stops after that time, and the same command goes on from there.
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
import { MAX_EVALUATIONS } from '../../shared/intake/files/limits.ts';
import { Random } from '../../shared/numerics/random.ts';
import { clamp } from '../../shared/numerics/stats.ts';
import { DirectoryObjects } from '../../shared/store/backends/directory-objects.ts';
import { dropKey, WORK } from '../../shared/store/keys.ts';
import { goOffline } from '../../shared/store/offline.ts';
import { lambdaProcess } from '../support/lambda-process.ts';

const DEFAULTS = {
  evaluations: MAX_EVALUATIONS,
  indicators: 100,
  responses: 0,
  earlier: 20,
  small: 0,
  memory: 3008,
  minutes: Infinity,
};
/** Lambda gives a whole core at this size, and less in proportion below it. */
const ONE_CORE_MB = 1769;
/** A close's batches of pages are alike, and nothing reads their output, so this many stand for all. */
const PAGE_BATCHES = 3;
const DEPARTMENTS = 40;
const programme = 'default';

const flags = Object.fromEntries([...Object.keys(DEFAULTS), 'state'].map((name) => [name, { type: 'string' }]));
const { state, ...given } = parseArgs({ options: flags }).values;
const size = Object.fromEntries(Object.entries({ ...DEFAULTS, ...given }).map(([name, text]) => [name, Number(text)]));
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

/** Each evaluation is rated and has a teacher of its own. It is one row of means, or `responses` rows of answers. Half have a blank. */
function termFile(index) {
  const [lasting, random] = [new Random(1), new Random(index + 2)];
  const items = Array.from({ length: size.indicators }, (_, j) => j);
  const [noise, decimals] = size.responses ? [0.8, 1] : [0.25, 100];
  const mark = (level) => Math.round(decimals * clamp(level + noise * random.normal(), 1, 5)) / decimals;
  const header = `teacher,section,department,${size.responses ? '' : 'responses,'}${items.map((j) => `q${j + 1}`)},overall\n`;
  const evaluations = Array.from({ length: size.evaluations / (index < size.small ? 100 : 1) }, (_, i) => {
    const level = 3.7 + 0.35 * lasting.normal();
    const traits = [0, 1, 2].map(() => level + 0.3 * random.normal());
    const overall = 0.5 * traits[0] + 0.5 * Math.min(traits[1], traits[2]);
    const who = `T${i},S${i % 1000},D${i % DEPARTMENTS},${size.responses ? '' : `${8 + (i % 50)},`}`;
    const row = () =>
      `${who}${items.map((j) => (j === i % (2 * size.indicators) ? '' : mark(traits[j % 3])))},${mark(overall)}\n`;
    return Buffer.from(Array.from({ length: size.responses || 1 }, row).join(''));
  });
  return Buffer.concat([Buffer.from(header), ...evaluations]);
}

const termName = (index) => `${2010 + (index >> 1)}-${index % 2 ? 'Fall' : 'Spring'}`;

/** The earlier terms search one family, to save time. The last term searches them all. */
async function requestFor(index) {
  if (index > size.earlier)
    return { programme, run: runId(), drops: [], close: { term: termName(size.earlier), by: 'benchmark' } };
  const key = dropKey(programme, termName(index), 'generated.csv');
  await new DirectoryObjects(environment.LECTERN_DROPS).put(key, termFile(index));
  return { programme, run: runId(), drops: [key], options: index < size.earlier ? { models: ['linear'] } : undefined };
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
const total = size.earlier + 2;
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
