import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme.ts';
import { scoreScale } from '../../domain/rating.ts';
import { fceModel } from '../fce/fce-model.ts';
import type { LearnedModel } from '../model/learned.ts';
import type { Model } from '../model/model.ts';
import { type Design, fitModel } from './fit-model.ts';
import { prepareInputs } from './prepare-inputs.ts';
import { ratedRows, trainable } from './rated-rows.ts';

/** Fits a design to the dataset's rated rows, however few. Without any, it scores the middle of the scale. */
export function fitDesign(design: Design, dataset: Dataset, programme: Programme): LearnedModel {
  const rated = trainable(dataset, design.rating);
  const rows = ratedRows(rated, design);
  const lessons = { dataset: rated, rows, inputs: prepareInputs(rows.x, design, programme) };
  if (rows.ratings.length > 0) return fitModel(design, lessons, programme.seed);
  const { min, max } = scoreScale(design.rating);
  const middle = { ...rows, ratings: Float64Array.of(Math.round((min + max) / 2)) };
  return fitModel({ ...design, members: [], illustration: null }, { ...lessons, rows: middle }, programme.seed);
}

/** The same recipe, having learned from this dataset alone. The intervals keep their width. */
export function refitModel(model: Model, dataset: Dataset, programme: Programme): Model {
  if (model.kind === 'learned') return fitDesign(model, dataset, programme);
  const positions = model.indicators.map((name) => dataset.indicators.findIndex((other) => other.name === name));
  const indicators = model.indicators.map((name, j) => ({ name, scale: model.scales[j] }));
  const evaluations = dataset.evaluations.map((evaluation) => ({
    ...evaluation,
    values: positions.map((j) => evaluation.values[j] ?? null),
  }));
  return { ...model, tree: fceModel({ ...dataset, indicators, evaluations }, programme).tree };
}
