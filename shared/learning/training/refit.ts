import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { scoreScale } from '../../domain/rating.ts';
import { fceModel } from '../fce/fce-model.ts';
import type { LearnedModel } from '../model/learned.ts';
import type { Model } from '../model/model.ts';
import { fitModel, type ModelSpec } from './fit-model.ts';
import { prepareInputs } from './prepare-inputs.ts';
import { ratedRows, trainable } from './rated-rows.ts';

/** Fits a spec to the dataset's rated rows, however few. Without any, it scores the middle of the scale. */
export function fitSpec(spec: ModelSpec, dataset: Dataset, programme: Programme): LearnedModel {
  const rated = trainable(dataset, spec.rating);
  const rows = ratedRows(rated, spec);
  const trainingSet = { dataset: rated, rows, inputs: prepareInputs(rows.x, spec, programme) };
  if (rows.ratings.length > 0) return fitModel(spec, trainingSet, programme.seed);
  const { min, max } = scoreScale(spec.rating);
  const middle = { ...rows, ratings: Float64Array.of(Math.round((min + max) / 2)) };
  return fitModel({ ...spec, members: [], illustration: null }, { ...trainingSet, rows: middle }, programme.seed);
}

/** The same estimators, fitted again on this dataset alone. The intervals keep their width. */
export function refitModel(model: Model, dataset: Dataset, programme: Programme): Model {
  if (model.kind === 'learned') return fitSpec(model, dataset, programme);
  const positions = model.indicators.map((name) => dataset.indicators.findIndex((other) => other.name === name));
  const indicators = model.indicators.map((name, j) => ({ name, scale: model.scales[j] }));
  const evaluations = dataset.evaluations.map((evaluation) => ({
    ...evaluation,
    values: positions.map((j) => evaluation.values[j] ?? null),
  }));
  return { ...model, tree: fceModel({ ...dataset, indicators, evaluations }, programme).tree };
}
