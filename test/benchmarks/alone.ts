/**
 * Five families, each alone in the standard search, beside its counterpart tuned with the baseline's grid. Each seed
 * hides 30% of the teachers. A ratio is our RMSE over theirs or, for grades, their accuracy over ours.
 * usage: npm run bench -- alone [--seeds 0,1,2] [FAMILY...]
 * The Python side takes about ten minutes, so its results are kept in the system's temporary folder.
 */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { scoreDataset } from '../../shared/analysis/scoring/score-dataset.ts';
import { DEFAULT_PROGRAMME } from '../../shared/domain/programme/programme.ts';
import { readDrop } from '../../shared/intake/read/read-drop.ts';
import { planSearch } from '../../shared/learning/search/plan.ts';
import { runBatch } from '../../shared/learning/search/run-batch.ts';
import { selectModel } from '../../shared/learning/selection/select.ts';
import { mean } from '../../shared/numerics/stats.ts';
import { pythonJson } from '../support/counterpart.ts';
import { referenceFile } from '../support/reference.ts';

const SCRIPT = join(import.meta.dirname, 'alone.py');
const BASELINE = referenceFile('peers/search.py');
const CACHE = join(tmpdir(), 'lectern-alone');

function tunedCounterparts(task, seed) {
  const hash = createHash('sha256');
  for (const file of [SCRIPT, BASELINE, task]) hash.update(readFileSync(file));
  const kept = join(CACHE, `${hash.digest('hex').slice(0, 16)}-${seed}.json`);
  mkdirSync(CACHE, { recursive: true });
  if (!existsSync(kept)) writeFileSync(kept, JSON.stringify(pythonJson(SCRIPT, [BASELINE, task, seed])));
  return JSON.parse(readFileSync(kept, 'utf8'));
}

/** The task with the hidden rows' ratings blank, and those ratings by section. */
async function withHidden(task, hidden) {
  const lines = readFileSync(task, 'utf8').trim().split(/\r?\n/);
  const answers = new Map();
  for (const row of hidden) {
    const cells = lines[row + 1].split(',');
    answers.set(cells[1], cells.pop());
    lines[row + 1] = `${cells},`;
  }
  const file = { name: basename(task), bytes: Buffer.from(lines.join('\n')) };
  return { dataset: await readDrop(file, DEFAULT_PROGRAMME, '2025-1'), answers };
}

/** The two sides of the ratio on one split. */
function ratioParts(family, { dataset, answers, errors }) {
  const plan = planSearch(dataset, {
    ...DEFAULT_PROGRAMME,
    search: { ...DEFAULT_PROGRAMME.search, models: [family], monotone: false },
  });
  const results = plan.batches.map((_, batch) => runBatch(plan, batch, Number.POSITIVE_INFINITY));
  const { model } = selectModel(plan, results, dataset);
  const scores = scoreDataset(model, dataset).filter(({ section }) => answers.has(section));
  if (dataset.rating.kind === 'grade') {
    return [1 - errors[family], mean(scores.map(({ section, grade }) => Number(grade === answers.get(section))))];
  }
  return [Math.sqrt(mean(scores.map(({ section, score }) => (score - answers.get(section)) ** 2))), errors[family]];
}

const { values, positionals } = parseArgs({
  options: { seeds: { type: 'string', default: '0,1,2' } },
  allowPositionals: true,
});
const families = positionals.length ? positionals : ['svm', 'random-forest', 'boosting', 'bp', 'knn'];
const print = (name, cells) => console.log(name.padEnd(16) + cells.map((cell) => cell.padStart(15)).join(''));
const figures = (ratios) => ratios.map((value) => value.toFixed(3));

print('task', families);
const table = [];
for (const name of readdirSync(referenceFile('tasks')).sort()) {
  const task = referenceFile(`tasks/${name}`);
  const splits = [];
  for (const seed of values.seeds.split(',')) {
    const { hidden, errors } = tunedCounterparts(task, seed);
    splits.push({ ...(await withHidden(task, hidden)), errors });
  }
  const ratios = families.map((family) => {
    const parts = splits.map((split) => ratioParts(family, split));
    return mean(parts.map(([above]) => above)) / mean(parts.map(([, below]) => below));
  });
  table.push(ratios);
  print(basename(name, '.csv'), figures(ratios));
}
print('geometric mean', figures(families.map((_, f) => Math.exp(mean(table.map((ratios) => Math.log(ratios[f])))))));
