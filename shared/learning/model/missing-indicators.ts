import type { Dataset } from '../../domain/dataset.ts';
import type { Model } from './model.ts';

function neededIndicators(model: Model): string[] {
  if (model.kind === 'fce') return model.indicators;
  const used = new Set(model.members.flatMap(({ projection }) => projection.columns));
  return model.indicators.filter((_, j) => used.has(j));
}

/** Those that the model needs and the dataset lacks or has entirely blank. */
export function missingIndicators(model: Model, { indicators, evaluations }: Dataset): string[] {
  return neededIndicators(model).filter((name) => {
    const j = indicators.findIndex((indicator) => indicator.name === name);
    return j < 0 || evaluations.every(({ values }) => values[j] === null);
  });
}
