import type { Dataset, Evaluation } from '../../domain/dataset.ts';
import { matchQuestions } from '../../domain/programme/question.ts';
import { type Matrix, zeros } from '../../numerics/matrix.ts';

/** Where each of the model's indicators is among the dataset's, or -1. */
export function indicatorColumns(model: { indicators: string[] }, { indicators }: Dataset): number[] {
  return matchQuestions(
    model.indicators,
    indicators.map(({ name }) => name),
  );
}

/** The evaluations' raw values at these positions, with NaN for a blank and for a position of -1. */
export function valuesAt(columns: readonly number[], evaluations: readonly Evaluation[]): Matrix {
  const x = zeros(evaluations.length, columns.length);
  evaluations.forEach(({ values }, i) => {
    for (let j = 0; j < x.cols; j++) x.data[i * x.cols + j] = values[columns[j]] ?? Number.NaN;
  });
  return x;
}

/** The dataset's raw values in the order of `model.indicators`, with NaN for those that it lacks. */
export function indicatorMatrix(model: { indicators: string[] }, dataset: Dataset): Matrix {
  return valuesAt(indicatorColumns(model, dataset), dataset.evaluations);
}

/** Some rows of `indicatorMatrix` at a time, since the whole of it would double a large term's memory. */
export interface IndicatorRows {
  rows: number;
  cols: number;
  take(positions: readonly number[]): Matrix;
}

export function indicatorRows(model: { indicators: string[] }, dataset: Dataset): IndicatorRows {
  const { evaluations } = dataset;
  return {
    rows: evaluations.length,
    cols: model.indicators.length,
    take: (positions) => indicatorMatrix(model, { ...dataset, evaluations: positions.map((i) => evaluations[i]) }),
  };
}
