import type { Dataset } from '../../domain/dataset.ts';
import { type Matrix, zeros } from '../../numerics/matrix.ts';

/** The dataset's raw values in the order of `model.indicators`, with NaN for those that it lacks. */
export function indicatorMatrix(model: { indicators: string[] }, { indicators, evaluations }: Dataset): Matrix {
  const columns = model.indicators.map((name) => indicators.findIndex((other) => other.name === name));
  const x = zeros(evaluations.length, columns.length);
  evaluations.forEach(({ values }, i) => {
    for (let j = 0; j < x.cols; j++) x.data[i * x.cols + j] = values[columns[j]] ?? Number.NaN;
  });
  return x;
}
