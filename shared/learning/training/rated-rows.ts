import type { Dataset, RatingKind } from '../../domain/dataset.ts';
import { ratingValue } from '../../domain/rating.ts';
import type { Matrix } from '../../numerics/matrix.ts';
import { indicatorMatrix } from '../inputs/indicator-matrix.ts';

/** Rated rows as numbers, which name nobody. */
export interface RatedRows {
  /** Raw indicators. */
  x: Matrix;
  /** On the scores' scale: numbers, or positions among the grades counting from 1. */
  ratings: Float64Array;
  /** Teachers are numbered from 0. */
  teachers: Int32Array;
}

/** The evaluations that can teach a model. */
export function trainable(dataset: Dataset, kind: RatingKind | null = dataset.rating): Dataset {
  const evaluations = dataset.evaluations.filter(
    ({ rating, withheld }) => !withheld && !Number.isNaN(ratingValue(rating, kind)),
  );
  return { ...dataset, evaluations };
}

/** Of a dataset that holds only trainable evaluations. */
export function ratedRows(dataset: Dataset, model: { indicators: string[]; rating: RatingKind }): RatedRows {
  const numbers = new Map<string, number>();
  return {
    x: indicatorMatrix(model, dataset),
    ratings: Float64Array.from(dataset.evaluations, ({ rating }) => ratingValue(rating, model.rating)),
    teachers: Int32Array.from(dataset.evaluations, ({ teacher }) => {
      if (!numbers.has(teacher)) numbers.set(teacher, numbers.size);
      return numbers.get(teacher) ?? 0;
    }),
  };
}
