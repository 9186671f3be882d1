import type { Dataset, Evaluation, RatingKind } from '../../domain/dataset.ts';
import { ratingValue } from '../../domain/rating.ts';
import { teacherKey } from '../../domain/teacher.ts';
import type { Matrix } from '../../numerics/matrix.ts';
import { sum } from '../../numerics/stats.ts';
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

/** One row for a teacher who was rated once: their sections' indicators, averaged by responses. */
function pooledSections(sections: Evaluation[]): Evaluation {
  const average = (j: number) => {
    const known = sections.filter(({ values }) => values[j] !== null);
    const total = sum(known.map(({ values, responses }) => (values[j] ?? 0) * (responses ?? 1)));
    return known.length > 0 ? total / sum(known.map(({ responses }) => responses ?? 1)) : null;
  };
  const { isRatingRepeated: _, spread: __, counts: ___, ...first } = sections[0];
  const responses = sum(sections.map((section) => section.responses ?? 0)) || null;
  return { ...first, responses, values: first.values.map((_, j) => average(j)) };
}

/** The evaluations that a model can be trained on: rated, not withheld, and with each rating once. */
export function trainable(dataset: Dataset, kind: RatingKind | null = dataset.rating): Dataset {
  const rated = dataset.evaluations.filter(
    ({ rating, withheld }) => !withheld && !Number.isNaN(ratingValue(rating, kind)),
  );
  const isRatedOnce = (sections: Evaluation[]) => sections.some((section) => section.isRatingRepeated);
  if (!isRatedOnce(rated)) return { ...dataset, evaluations: rated };
  const teachers = [...Map.groupBy(rated, ({ term, teacher }) => `${term}\n${teacherKey(teacher)}`).values()];
  const evaluations = teachers.flatMap((sections) => (isRatedOnce(sections) ? pooledSections(sections) : sections));
  return { ...dataset, evaluations };
}

/** `dataset` must have been through `trainable`. */
export function ratedRows(dataset: Dataset, model: { indicators: string[]; rating: RatingKind }): RatedRows {
  const numbers = new Map<string, number>();
  return {
    x: indicatorMatrix(model, dataset),
    ratings: Float64Array.from(dataset.evaluations, ({ rating }) => ratingValue(rating, model.rating)),
    teachers: Int32Array.from(dataset.evaluations, ({ teacher }) =>
      numbers.getOrInsert(teacherKey(teacher), numbers.size),
    ),
  };
}
