import { Rejection } from '../../domain/common/rejection.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { classCount } from '../../domain/rating.ts';
import { Random } from '../../numerics/random.ts';
import { mean } from '../../numerics/stats.ts';
import { checkDataset, checkProgramme, shortfall } from '../search/checks.ts';
import { complement, splitByTeacher } from '../search/folds.ts';
import { ratedRows, trainable } from '../training/rated-rows.ts';
import { type PairedTest, pairedTest } from './paired-test.ts';
import { type Errors, splitErrors } from './split-errors.ts';

export interface Comparison {
  ratings: number;
  splits: number;
  /** What the families are ranked and tested by. */
  criterion: 'mse' | 'accuracy';
  /** Means over the splits, best first. `average` predicts the average rating. */
  families: ({ family: string } & Errors)[];
  /** Every pair of families, the better one first. */
  tests: ({ first: string; second: string } & PairedTest)[];
}

/** Each split tests one part in this many. */
const PARTS = 5;
/** One to test on, and two for the search's own folds. */
const MIN_TEACHERS = 3;

function meanErrors(splits: Errors[]): Errors {
  const of = (name: keyof Errors) => mean(splits.map((errors) => errors[name] ?? Number.NaN));
  const relativeAccuracy = of('relativeAccuracy');
  return {
    mse: of('mse'),
    rmse: of('rmse'),
    mae: of('mae'),
    accuracy: of('accuracy'),
    relativeAccuracy: Number.isNaN(relativeAccuracy) ? null : relativeAccuracy,
    seconds: of('seconds'),
  };
}

/** The papers' tables: every family is tuned and tested on the same random splits of the teachers. */
export function compareFamilies(dataset: Dataset, programme: Programme, splits = 10): Comparison {
  checkProgramme(programme);
  checkDataset(dataset, programme);
  const tooFew = shortfall(dataset);
  const { rating } = dataset;
  if (tooFew || !rating) throw new Rejection(`Comparing models needs ratings. ${tooFew}`);
  const { evaluations } = trainable(dataset);
  const rows = ratedRows({ ...dataset, evaluations }, { indicators: [], rating });
  if (new Set(rows.teachers).size < MIN_TEACHERS) {
    throw new Rejection(`Comparing models needs ratings of at least ${MIN_TEACHERS} teachers.`);
  }

  const part = (positions: Int32Array) => ({ ...dataset, evaluations: Array.from(positions, (i) => evaluations[i]) });
  const runs = Array.from({ length: splits }, (_, split) => {
    const random = new Random(programme.seed, `split ${split}`);
    const parts = splitByTeacher(rows, classCount(rating), PARTS, random);
    const test = parts[random.below(parts.length)];
    const training = complement(test, evaluations.length);
    return { overlap: test.length / training.length, errors: splitErrors(part(training), part(test), programme) };
  });

  const criterion = rating.kind === 'number' ? 'mse' : 'accuracy';
  const overlap = mean(runs.map((run) => run.overlap));
  const ranked = [...runs[0].errors.keys()]
    .map((family) => ({ family, perSplit: runs.flatMap(({ errors }) => errors.get(family) ?? []) }))
    .filter(({ perSplit }) => perSplit.length === splits)
    .map(({ family, perSplit }) => ({ family, means: meanErrors(perSplit), values: perSplit.map((e) => e[criterion]) }))
    .sort((a, b) => (criterion === 'accuracy' && b.means.accuracy - a.means.accuracy) || a.means.mse - b.means.mse);
  return {
    ratings: evaluations.length,
    splits,
    criterion,
    families: ranked.map(({ family, means }) => ({ family, ...means })),
    tests: ranked.flatMap((first, place) =>
      ranked.slice(place + 1).map((second) => ({
        first: first.family,
        second: second.family,
        ...pairedTest(first.values, second.values, overlap),
      })),
    ),
  };
}
