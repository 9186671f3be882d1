import type { Dataset } from '../../domain/dataset.ts';
import { columnOf } from '../../numerics/matrix.ts';
import { indicatorMatrix } from '../inputs/indicator-matrix.ts';
import type { Model } from './model.ts';

function neededIndicators(model: Model): string[] {
  if (model.kind !== 'learned') return model.indicators;
  const used = new Set(model.members.flatMap(({ projection }) => projection.columns));
  return model.indicators.filter((_, j) => used.has(j));
}

/** Those that the model needs and the dataset lacks or has entirely blank. */
export function missingIndicators(model: Model, dataset: Dataset): string[] {
  const indicators = neededIndicators(model);
  const x = indicatorMatrix({ indicators }, dataset);
  return indicators.filter((_, j) => columnOf(x, j).every(Number.isNaN));
}
