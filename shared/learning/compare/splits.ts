import { Rejection } from '../../domain/common/rejection.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { PAPER_BANDS } from '../../domain/programme/scoring.ts';
import { classCount } from '../../domain/rating.ts';
import { Random } from '../../numerics/random.ts';
import { mean } from '../../numerics/stats.ts';
import { checkDataset, checkProgramme, shortfall } from '../search/checks.ts';
import { complement, splitByTeacher } from '../search/folds.ts';
import { type Plan, planSearch } from '../search/plan.ts';
import { type RatedRows, ratedRows, trainable } from '../training/rated-rows.ts';

/** Each split tests one part in this many. */
const PARTS = 5;
/** One to test on, and two for the search's own folds. */
const MIN_TEACHERS = 3;

export interface Split {
  /** The training rows, and a search of them alone. */
  dataset: Dataset;
  plan: Plan;
  test: RatedRows;
  /** Where the test rows are among the rated evaluations. */
  positions: Int32Array;
}

export interface Splits {
  /** Only the rated evaluations. */
  dataset: Dataset;
  count: number;
  /** Test rows per training row. */
  overlap: number;
  prepare(index: number): Split;
}

/** Random splits of the teachers. Models are compared unconstrained, and graded on the papers' bands if there are none. */
export function splitsOf(given: Dataset, programme: Programme, count: number): Splits {
  checkProgramme(programme);
  checkDataset(given, programme);
  const tooFew = shortfall(given);
  const { rating } = given;
  if (tooFew || !rating) throw new Rejection(`Comparing models needs ratings. ${tooFew}`);
  const dataset = trainable(given);
  const rows = ratedRows(dataset, { indicators: [], rating });
  if (new Set(rows.teachers).size < MIN_TEACHERS) {
    throw new Rejection(`Comparing models needs ratings of at least ${MIN_TEACHERS} teachers.`);
  }

  const total = dataset.evaluations.length;
  const tests = Array.from({ length: count }, (_, split) => {
    const random = new Random(programme.seed, `split ${split}`);
    const parts = splitByTeacher(rows, classCount(rating), PARTS, random);
    return parts[random.below(parts.length)];
  });
  const bands = programme.bands.length > 0 ? programme.bands : PAPER_BANDS;
  const unconstrained = { ...programme, bands, search: { ...programme.search, monotone: false } };
  const part = (positions: Int32Array) => ({
    ...dataset,
    evaluations: Array.from(positions, (i) => dataset.evaluations[i]),
  });
  return {
    dataset,
    count,
    overlap: mean(tests.map(({ length }) => length / (total - length))),
    prepare(index) {
      const positions = tests[index];
      const training = part(complement(positions, total));
      const plan = planSearch(training, unconstrained);
      return {
        dataset: training,
        plan,
        positions,
        test: ratedRows(part(positions), { indicators: plan.indicators, rating }),
      };
    },
  };
}
