import { tQuantile } from '../../numerics/distributions.ts';
import type { Matrix } from '../../numerics/matrix.ts';
import { mean } from '../../numerics/stats.ts';
import { lossesOf, residualsOf } from '../search/measures.ts';
import type { Plan } from '../search/plan.ts';
import { clusteredError } from '../training/clustered-error.ts';

/** Skill is the part of the average's loss that a model removes. In large data, even a useless gain can be sure. */
const MIN_SKILL = 0.02;
const STRONG_SKILL = 0.5;
const CONFIDENCE = 0.99;
/**
 * The least likelihood ratio statistic, −n ln(1 − skill). Folds share training rows, so a chance pattern shows in all of
 * them, and the tests below would alone let about one shuffled data set in twenty through.
 */
const MIN_EVIDENCE = 12;

/**
 * Clark and West's one-sided test for a model that contains the average as a special case: do the ratings depart from
 * the average in the direction in which the model's outputs do? Teachers are the independent units.
 */
function passesClarkWest({ target, rows }: Plan, nested: Matrix, average: Matrix): boolean {
  const misses = residualsOf(target, average, rows.ratings);
  const agreements = new Float64Array(nested.rows);
  for (let at = 0; at < misses.length; at++) {
    agreements[Math.floor(at / nested.cols)] += misses[at] * (average.data[at] - nested.data[at]);
  }
  const { error, clusters } = clusteredError(agreements, rows.teachers);
  return mean(agreements) > tQuantile(CONFIDENCE, clusters - 1) * error;
}

/**
 * Among few ratings, one extreme teacher can make the test above fail even a perfect model. So strong skill also
 * counts if it would be significant as a squared correlation over just one row per teacher.
 */
function isOverwhelming(skill: number, teachers: number): boolean {
  if (skill < STRONG_SKILL || teachers < 3) return false;
  return skill * (teachers - 2) > (1 - skill) * tQuantile(CONFIDENCE, teachers - 2) ** 2;
}

/** Why the run must be held; null if the model clearly beats the average. Both outputs are out of fold. */
export function heldBecause(plan: Plan, nested: Matrix, average: Matrix): string | null {
  const { target, rows } = plan;
  if (rows.ratings.every((rating) => rating === rows.ratings[0])) {
    return 'Every rating is the same, so there is nothing to learn from them.';
  }
  const [own, baseline] = [nested, average].map((outputs) => mean(lossesOf(target, outputs, rows.ratings)));
  const skill = 1 - own / baseline;
  const teachers = new Set(rows.teachers).size;
  const enough = skill > MIN_SKILL && -rows.ratings.length * Math.log1p(-skill) > MIN_EVIDENCE;
  if (enough && (isOverwhelming(skill, teachers) || passesClarkWest(plan, nested, average))) return null;
  const numeric = target.rating.kind === 'number';
  const shown = (loss: number) => (numeric ? Math.sqrt(loss) : loss).toPrecision(3);
  return (
    'No model clearly beats predicting the average rating: on teachers it had not seen, the best has ' +
    `${numeric ? 'an RMSE' : 'a Brier score'} of ${shown(own)} and the average ${shown(baseline)}, ` +
    `over ${rows.ratings.length} ratings of ${teachers} teachers.`
  );
}
