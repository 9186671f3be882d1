/**
 * CPU time of one epoch of hybrid learning on 1,008 generated rows of 4 inputs, beside anfis-toolbox's, on one core.
 * usage: [PYTHONPATH=CHECKOUT_OF_ANFIS_TOOLBOX] npm run bench anfis
 */
import { join } from 'node:path';
import { anfis } from '../../shared/learning/families/anfis.ts';
import { pythonJson } from '../support/counterpart.ts';
import { fitted, generated } from '../support/learning.ts';

const examples = generated(
  { rows: 1008, inputs: 4 },
  ([a, b, c, d], random) => Math.sin(3 * a * b) + c - d ** 2 + 0.1 * random.normal(),
);
const JOBS = [
  { functions: 2, epochs: 20 },
  { functions: 3, epochs: 6 },
  { functions: 4, epochs: 3 },
];

/** Includes the set-up, the warm-up and the last least-squares step. */
function perEpoch({ functions, epochs }) {
  const start = process.cpuUsage();
  fitted(anfis, examples, { functions, epochs: 10 * epochs, tolerance: 0, alpha: 1e-4 });
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / (10 * epochs);
}

const jobs = JOBS.map((job) => ({ ...job, x: [...examples.x.data], y: [...examples.y] }));
const theirs = pythonJson(join(import.meta.dirname, 'anfis.py'), [], JSON.stringify(jobs));
const print = (...cells) => console.log(cells.map((cell) => String(cell).padStart(18)).join(''));

print('functions', 'Lectern ms', 'anfis-toolbox ms', 'speed-up');
for (const [position, job] of JOBS.entries()) {
  const ours = perEpoch(job);
  const compared = theirs ? [theirs[position].toFixed(1), `${(theirs[position] / ours).toFixed(0)}x`] : ['-', '-'];
  print(job.functions, ours.toFixed(2), ...compared);
}
if (!theirs) console.log('anfis-toolbox cannot be imported. Put a checkout of it on PYTHONPATH to compare.');
