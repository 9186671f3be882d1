import type { Dataset, RatingKind } from '../../domain/dataset.ts';
import { ratingValue } from '../../domain/rating.ts';
import type { Matrix } from '../../numerics/matrix.ts';
import { indicatorMatrix } from '../inputs/indicator-matrix.ts';

/** The rated evaluations as numbers, without any teacher's id. */
export interface RatedRows {
  /** Raw indicators. */
  x: Matrix;
  /** On the scores' scale: numbers, or positions among the grades counting from 1. */
  ratings: Float64Array;
  /** Teachers are numbered from 0. */
  teachers: Int32Array;
}

/** The evaluations that a model can be trained on: rated, and not withheld. */
export function trainable(dataset: Dataset, kind: RatingKind | null = dataset.rating): Dataset {
  const evaluations = dataset.evaluations.filter(
    ({ rating, withheld }) => !withheld && !Number.isNaN(ratingValue(rating, kind)),
  );
  return { ...dataset, evaluations };
}

/** `dataset` must have been through `trainable`. */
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
