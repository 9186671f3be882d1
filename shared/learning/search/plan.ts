import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { ratedByOf } from '../../domain/programme/rated-by.ts';
import { isMonotone, type SearchSettings } from '../../domain/programme/scoring.ts';
import { classCount, isCategorical } from '../../domain/rating.ts';
import { Random } from '../../numerics/random.ts';
import type { InputKind } from '../inputs/input-kind.ts';
import { inputCount, type Projections } from '../inputs/scaling.ts';
import { learnedClasses, type Target } from '../model/learned.ts';
import type { Layout } from '../training/fit-model.ts';
import { type Preparation, prepareInputs } from '../training/prepare-inputs.ts';
import { type RatedRows, ratedRows, trainable } from '../training/rated-rows.ts';
import { someRows } from '../training/training.ts';
import { packBatches } from './batches.ts';
import { planBrackets } from './budget.ts';
import { eligibleFamilies } from './eligible-families.ts';
import { complement, splitByTeacher } from './folds.ts';
import type { Bracket, Shapes } from './halving.ts';

export { MAX_BATCH_SECONDS, MAX_BATCHES } from './batches.ts';

/** Its scaling, factors and directions are fitted on the rows that it does not test. */
export interface Fold extends Preparation {
  test: Int32Array;
}

/** All that a worker needs to run any batch. Plain data, which names no teacher. */
export interface Plan extends Layout {
  seed: number;
  search: SearchSettings;
  target: Target;
  rows: RatedRows;
  folds: Fold[];
  /** Fitted on all the rows, for the final model. */
  whole: Preparation;
  shapes: Shapes;
  batches: Bracket[][];
  /** The same search without the latest rated term. Its batches are numbered after this one's. */
  holdout?: { term: string; plan: Plan };
}

export function batchNumbers({ batches, holdout }: Plan): number[] {
  return [...[...batches, ...(holdout?.plan.batches ?? [])].keys()];
}

const FOLDS = 5;

function distinctKinds({ all, retained, factors }: Projections): InputKind[] {
  const kinds: InputKind[] = ['all'];
  if (factors.factors) kinds.push('factors');
  if (retained.columns.length < all.columns.length) kinds.push('retained');
  return kinds;
}

/** For a dataset and a programme that have passed checks.ts, with no shortfall. */
export function planSearch(dataset: Dataset, programme: Programme): Plan {
  if (!dataset.rating) throw new Error('A search needs ratings.');
  const { seed, search, bands } = programme;
  const target = { rating: dataset.rating, bands, monotone: isMonotone(search) && !isCategorical(dataset.rating) };
  const layout = {
    indicators: dataset.indicators.map(({ name }) => name),
    scales: dataset.indicators.map(({ scale }) => scale),
    ratedBy: ratedByOf(dataset, programme),
    additive: search.readable,
  };
  const description = { ...layout, ...target };
  const rows = ratedRows(trainable(dataset), description);
  const count = rows.ratings.length;
  const folds = splitByTeacher(rows, classCount(target.rating), FOLDS, new Random(seed, 'folds')).map((test) => ({
    test,
    ...prepareInputs(someRows(rows, complement(test, count)), description, programme),
  }));
  const whole = prepareInputs(rows, description, programme);
  const shapeOf = (kind: InputKind) => ({
    rows: Math.ceil(count - count / folds.length),
    inputs: inputCount(whole.projections[kind]),
    classes: learnedClasses(target),
  });
  const shapes = { all: shapeOf('all'), retained: shapeOf('retained'), factors: shapeOf('factors') };
  const problem = { search, shapes, kinds: distinctKinds(whole.projections), folds: folds.length };
  const batches = packBatches(planBrackets(eligibleFamilies(search, target.rating.kind === 'grade'), problem));
  return { seed, search, target, ...layout, rows, folds, whole, shapes, batches };
}
