import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { SearchSettings } from '../../domain/programme/scoring.ts';
import { classCount } from '../../domain/rating.ts';
import type { Scale } from '../../domain/scale.ts';
import { takeRows } from '../../numerics/matrix.ts';
import { Random } from '../../numerics/random.ts';
import type { FittedInputs } from '../factors/fit-inputs.ts';
import type { InputKind } from '../inputs/input-kind.ts';
import { inputCount, type Projections } from '../inputs/scaling.ts';
import { learnedClasses, type Target } from '../model/learned.ts';
import { prepareInputs } from '../training/prepare-inputs.ts';
import { type RatedRows, ratedRows, trainable } from '../training/rated-rows.ts';
import { packBatches } from './batches.ts';
import { planBrackets } from './budget.ts';
import { eligibleFamilies } from './eligible-families.ts';
import { complement, splitByTeacher } from './folds.ts';
import type { Bracket, Shapes } from './halving.ts';

export { MAX_BATCH_SECONDS, MAX_BATCHES } from './batches.ts';

/** Its scaling and factors are fitted on the rows that it does not test. */
export interface Fold extends FittedInputs {
  test: Int32Array;
}

/** All that a worker needs to run any batch. Plain data, which names no teacher. */
export interface Plan {
  seed: number;
  search: SearchSettings;
  target: Target;
  indicators: string[];
  scales: (Scale | null)[];
  rows: RatedRows;
  folds: Fold[];
  /** Fitted on all the rows, for the final model. */
  whole: FittedInputs;
  shapes: Shapes;
  batches: Bracket[][];
}

const FOLDS = 5;

/** A factor score can fall when an indicator rises, so `monotone` does without them. */
function distinctKinds({ all, retained, factors }: Projections, monotone: boolean): InputKind[] {
  const kinds: InputKind[] = ['all'];
  if (factors.factors && !monotone) kinds.push('factors');
  if (retained.columns.length < all.columns.length) kinds.push('retained');
  return kinds;
}

/** For a dataset and a programme that have passed checks.ts, with no shortfall. */
export function planSearch(dataset: Dataset, programme: Programme): Plan {
  if (!dataset.rating) throw new Error('A search needs ratings.');
  const { seed, search, bands } = programme;
  const target = { rating: dataset.rating, bands, monotone: search.monotone };
  const layout = { ...target, indicators: dataset.indicators.map(({ name }) => name) };
  const rows = ratedRows(trainable(dataset), layout);
  const count = rows.ratings.length;
  const folds = splitByTeacher(rows, classCount(target.rating), FOLDS, new Random(seed, 'folds')).map((test) => ({
    test,
    ...prepareInputs(takeRows(rows.x, complement(test, count)), layout, programme),
  }));
  const whole = prepareInputs(rows.x, layout, programme);
  const shapeOf = (kind: InputKind) => ({
    rows: Math.ceil(count - count / folds.length),
    inputs: inputCount(whole.projections[kind]),
    classes: learnedClasses(target),
  });
  const shapes = { all: shapeOf('all'), retained: shapeOf('retained'), factors: shapeOf('factors') };
  const problem = { search, shapes, kinds: distinctKinds(whole.projections, search.monotone), folds: folds.length };
  const batches = packBatches(planBrackets(eligibleFamilies(search, target.rating.kind === 'grade'), problem));
  const scales = dataset.indicators.map(({ scale }) => scale);
  return { seed, search, target, indicators: layout.indicators, scales, rows, folds, whole, shapes, batches };
}
