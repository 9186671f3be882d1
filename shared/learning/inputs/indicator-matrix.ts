import type { Dataset } from '../../domain/dataset.ts';
import { matchQuestions } from '../../domain/programme/question.ts';
import { type Matrix, zeros } from '../../numerics/matrix.ts';

/** Where each of the model's indicators is among the dataset's, or -1. */
export function indicatorColumns(model: { indicators: string[] }, { indicators }: Dataset): number[] {
  return matchQuestions(
    model.indicators,
    indicators.map(({ name }) => name),
  );
}

/** The dataset's raw values in the order of `model.indicators`, with NaN for those that it lacks. */
export function indicatorMatrix(model: { indicators: string[] }, dataset: Dataset): Matrix {
  const { evaluations } = dataset;
  const columns = indicatorColumns(model, dataset);
  const x = zeros(evaluations.length, columns.length);
  evaluations.forEach(({ values }, i) => {
    for (let j = 0; j < x.cols; j++) x.data[i * x.cols + j] = values[columns[j]] ?? Number.NaN;
  });
  return x;
}
