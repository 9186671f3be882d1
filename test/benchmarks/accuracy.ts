/**
 * The standard search beside the tuned scikit-learn and XGBoost baseline, on compare.py's splits but in one process.
 * A ratio is our RMSE over theirs or, for grades, their accuracy over ours.
 * usage: npm run bench -- accuracy [--seeds 0,1,2] [--unconstrained] [TASK...]
 * The baseline takes up to a minute a task and seed, so its results are kept in the system's temporary folder.
 */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { print, table } from '../../cli/print.ts';
import { sha256 } from '../../shared/domain/common/hash.ts';
import { mean } from '../../shared/numerics/stats.ts';
import { pythonJson } from '../support/counterpart.ts';
import { referenceFile } from '../support/reference.ts';
import { accuracyOf, isCovered, programmeWith, rmseOf } from '../support/search.ts';
import { GRADE_TASKS, NUMERIC_TASKS, readTask, searchedWithout, taskFile } from '../support/tasks.ts';

const CACHE = join(tmpdir(), 'lectern-accuracy');

function baseline(task, seed) {
  const inputs = Buffer.concat([taskFile(task), referenceFile('peers/search.py')].map((file) => readFileSync(file)));
  const kept = join(CACHE, `${task}-${seed}-${sha256(inputs).slice(0, 12)}.json`);
  if (!existsSync(kept)) {
    const args = [referenceFile('peers'), taskFile(task), seed];
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(kept, JSON.stringify(pythonJson(join(import.meta.dirname, 'accuracy.py'), args)));
  }
  return JSON.parse(readFileSync(kept, 'utf8'));
}

async function measureTask(task, seeds, programme) {
  const dataset = await readTask(task);
  const numeric = dataset.rating.kind === 'number';
  const runs = seeds.map((seed) => {
    const { hidden, error } = baseline(task, seed);
    const before = process.cpuUsage();
    const { scores, estimate, held } = searchedWithout(hidden, dataset, programme);
    const { user, system } = process.cpuUsage(before);
    return {
      theirs: numeric ? error : 1 - error,
      ours: numeric ? rmseOf(scores) : accuracyOf(scores),
      estimate: estimate.rmse ?? estimate.accuracy,
      covered: numeric ? mean(scores.map((score) => Number(isCovered(score)))) : Number.NaN,
      held: Number(held !== null),
      seconds: (user + system) / 1e6,
    };
  });
  const means = Object.fromEntries(Object.keys(runs[0]).map((name) => [name, mean(runs.map((run) => run[name]))]));
  return { task, numeric, ...means, ratio: numeric ? means.ours / means.theirs : means.theirs / means.ours };
}

const { values, positionals } = parseArgs({
  options: { seeds: { type: 'string', default: '0,1,2' }, unconstrained: { type: 'boolean' } },
  allowPositionals: true,
});
const results = [];
for (const task of positionals.length > 0 ? positionals : [...NUMERIC_TASKS, ...GRADE_TASKS]) {
  results.push(await measureTask(task, values.seeds.split(','), programmeWith({ monotone: !values.unconstrained })));
}
print(
  table(
    ['task', 'measure', 'baseline', 'Lectern', 'ratio', 'estimate', 'in interval', 'held', 'CPU seconds'],
    results.map(({ task, numeric, theirs, ours, ratio, estimate, covered, held, seconds }) => [
      ...[task, numeric ? 'RMSE' : 'accuracy', theirs, ours, ratio, estimate],
      ...[numeric ? covered : null, held, seconds],
    ]),
  ),
);
for (const [label, kind] of Object.entries({ numeric: true, grade: false })) {
  const logs = results.filter(({ numeric }) => numeric === kind).map(({ ratio }) => Math.log(ratio));
  if (logs.length > 0) print(`Geometric mean over the ${label} tasks: ${Math.exp(mean(logs)).toFixed(3)}`);
}
