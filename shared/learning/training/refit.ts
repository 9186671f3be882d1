import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { scoreScale } from '../../domain/rating.ts';
import { rowOf } from '../../numerics/matrix.ts';
import { PEAKS } from '../fce/evaluate.ts';
import { indicatorTree, PERCENT } from '../fce/indicator-tree.ts';
import { indicatorMatrix } from '../inputs/indicator-matrix.ts';
import type { LearnedModel } from '../model/learned.ts';
import type { Model } from '../model/model.ts';
import { fitModel, type ModelSpec } from './fit-model.ts';
import { prepareInputs } from './prepare-inputs.ts';
import { ratedRows, trainable } from './rated-rows.ts';

/** Fits a spec to the dataset's rated rows, however few. Without any, it scores the middle of the scale. */
function fitSpec(spec: ModelSpec, dataset: Dataset, programme: Programme): LearnedModel {
  const rated = trainable(dataset, spec.rating);
  const rows = ratedRows(rated, spec);
  const trainingSet = { dataset, rows, inputs: prepareInputs(rows, spec, programme) };
  if (rows.ratings.length > 0) return fitModel(spec, trainingSet, programme.seed);
  const { min, max } = scoreScale(spec.rating);
  const middle = { ...rows, ratings: Float64Array.of(Math.round((min + max) / 2)) };
  return fitModel({ ...spec, members: [], illustration: null }, { ...trainingSet, rows: middle }, programme.seed);
}

/** The same estimators, fitted again on this dataset alone. The intervals keep their width. */
export function refitModel(model: LearnedModel, dataset: Dataset, programme: Programme): LearnedModel;
export function refitModel(model: Model, dataset: Dataset, programme: Programme): Model;
export function refitModel(model: Model, dataset: Dataset, programme: Programme): Model {
  if (model.kind === 'learned') {
    const { learnsPositions: _, ...spec } = model;
    return fitSpec(spec, dataset, programme);
  }
  // Of a model without a search, only the percentages of unscaled indicators can hold one evaluation's value.
  const x = indicatorMatrix(model, dataset);
  const indicators = model.indicators.map((name, j) => ({ name, scale: model.scales[j] }));
  const evaluations = dataset.evaluations.map((evaluation, i) => ({
    ...evaluation,
    values: Array.from(rowOf(x, i), (value) => (Number.isNaN(value) ? null : value)),
  }));
  const span = model.kind === 'fce' ? PEAKS : PERCENT;
  const leaves = { columns: [...indicators.keys()], directions: model.directions, span };
  return { ...model, tree: indicatorTree({ ...dataset, indicators, evaluations }, programme, leaves) };
}
