/** The error on hidden teachers after 30 ratings and 30 more, chosen by `observe` or at random. */
import { whomToObserve } from '../../shared/analysis/observe/observe.ts';
import { unique } from '../../shared/domain/common/collections.ts';
import { Random } from '../../shared/numerics/random.ts';
import { mean, variance } from '../../shared/numerics/stats.ts';
import { NUMERIC_TASKS, readTask, searchedWithout, someTeachers } from '../support/tasks.ts';

const RATINGS = 30;
const SEEDS = 10;

/** The tasks rate sections, so each counts as a teacher here. No hidden teacher has a section in the pool. */
function logRatio(task, seed) {
  const hidden = new Set(someTeachers(task, seed));
  const usable = task.evaluations.filter(({ rating, withheld }) => rating !== null && !withheld);
  const asTeacher = (evaluation) => ({ ...evaluation, teacher: `${evaluation.teacher} ${evaluation.section}` });
  const pool = new Random(seed, 'pool').shuffle(usable.filter(({ teacher }) => !hidden.has(teacher)).map(asTeacher));
  const unseen = usable.filter(({ teacher }) => hidden.has(teacher));
  const term = { ...task, evaluations: pool.map((row, i) => (i < RATINGS ? row : { ...row, rating: null })) };
  const picked = new Set(whomToObserve(term, null, RATINGS).map(({ teacher }) => teacher));

  const errorWith = (more) => {
    const evaluations = [...pool.slice(0, RATINGS), ...more, ...unseen];
    const { scores } = searchedWithout(unique(hidden), { ...task, evaluations });
    return Math.sqrt(mean(scores.map(({ predicted, score, rating }) => ((predicted ?? score) - rating) ** 2)));
  };
  return Math.log(
    errorWith(pool.filter(({ teacher }) => picked.has(teacher))) / errorWith(pool.slice(RATINGS, 2 * RATINGS)),
  );
}

const first = Number(process.argv[2] ?? 0);
const all = [];
for (const name of NUMERIC_TASKS) {
  const task = await readTask(name);
  const logs = Array.from({ length: SEEDS }, (_, seed) => logRatio(task, first + seed));
  console.log(`${name}: error ratio ${Math.exp(mean(logs)).toFixed(3)}`);
  all.push(...logs);
}
const [error, wins] = [Math.sqrt(variance(all) / all.length), all.filter((log) => log < 0).length];
console.log(`all: ${Math.exp(mean(all)).toFixed(3)} ± ${error.toFixed(3)}, lower in ${wins} of ${all.length}`);
