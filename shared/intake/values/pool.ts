import { packCounts, studentsIn, unpackCounts } from '../../domain/answer-counts.ts';
import { compareText, unique } from '../../domain/common/collections.ts';
import type { AnswerCounts, Evaluation } from '../../domain/dataset.ts';
import { sum } from '../../numerics/stats.ts';

/** What one evaluation knows of one question. */
interface Answers {
  value: number | null;
  size: number | null;
  spread?: number | null;
  counts?: AnswerCounts | null;
}

function sumIfKnown(counts: (number | null | undefined)[]): number | null {
  return counts.every((count) => typeof count === 'number') ? sum(counts) : null;
}

function addCounts(all: AnswerCounts[]): AnswerCounts {
  return [...Map.groupBy(all.flat(), ([answer]) => answer)]
    .map(([answer, same]): AnswerCounts[number] => [answer, studentsIn(same)])
    .sort(([a], [b]) => a - b);
}

/** The mean, the standard deviation and the counts of all the students together. Unknown sizes weigh the same. */
function poolAnswers(all: Answers[]) {
  const given = all
    .flatMap(({ value, size, spread, counts }) =>
      value === null ? [] : { value, size: counts ? studentsIn(counts) : size, spread, counts },
    )
    .sort((a, b) => a.value - b.value || (a.size ?? 0) - (b.size ?? 0));
  if (given.length === 0) return { value: null, spread: null, counts: null };
  const isSized = Boolean(sumIfKnown(given.map(({ size }) => size)));
  const sizes = given.map(({ size }) => (isSized ? (size ?? 0) : 1));
  const total = sum(sizes);
  const isSame = given.every(({ value }) => value === given[0].value);
  const mean = isSame ? given[0].value : sum(given.map(({ value }, i) => value * sizes[i])) / total;
  const hasSpread = isSized && total > 1 && given.every(({ spread }, i) => typeof spread === 'number' || sizes[i] <= 1);
  const squares = given.map(
    ({ value, spread }, i) => (sizes[i] - 1) * (spread ?? 0) ** 2 + sizes[i] * (value - mean) ** 2,
  );
  const counted = given.flatMap(({ counts }) => (counts ? [counts] : []));
  return {
    value: mean,
    spread: hasSpread ? Math.sqrt(sum(squares) / (total - 1)) : null,
    counts: counted.length === given.length ? packCounts(addCounts(counted)) : null,
  };
}

type RatingFields = Pick<Evaluation, 'rating' | 'panel' | 'ratingResponses' | 'ratingSpread' | 'ratingCounts'>;

/** All that an evaluation holds about its rating, and all the rest of it. */
export function splitRating(evaluation: Evaluation): [RatingFields, Omit<Evaluation, keyof RatingFields>] {
  const { rating, panel, ratingResponses, ratingSpread, ratingCounts, isRatingRepeated: _, ...rest } = evaluation;
  const fields = {
    rating,
    ...(panel && { panel }),
    ...(ratingResponses !== undefined && { ratingResponses }),
    ...(ratingSpread !== undefined && { ratingSpread }),
    ...(ratingCounts && { ratingCounts }),
  };
  return [fields, rest];
}

function poolRatings(evaluations: readonly Evaluation[]): RatingFields {
  const rated = evaluations.filter(({ rating }) => rating !== null);
  if (rated.length <= 1) return splitRating(rated[0] ?? evaluations[0])[0];
  if (typeof rated[0].rating === 'string') {
    if (rated.every(({ rating }) => rating === rated[0].rating)) return splitRating(rated[0])[0];
    // The grade is settled from the panel later, when the grades' order is known.
    const panel = rated.flatMap((one) => one.panel ?? String(one.rating));
    return { rating: panel[0], panel };
  }
  const { value, spread, counts } = poolAnswers(
    rated.map(({ rating, ratingResponses, responses, ratingSpread, ratingCounts }) => ({
      value: Number(rating),
      size: ratingResponses ?? responses,
      spread: ratingSpread,
      counts: unpackCounts(ratingCounts),
    })),
  );
  const ratingResponses = sumIfKnown(rated.map((one) => one.ratingResponses));
  return {
    rating: value,
    ...(ratingResponses !== null && { ratingResponses, ratingSpread: spread }),
    ...(counts && { ratingCounts: counts }),
  };
}

/** Several evaluations with the same columns as one, weighted by responses. The largest gives it its labels. */
export function pool(evaluations: readonly Evaluation[]): Evaluation {
  if (evaluations.length === 1) return evaluations[0];
  const bySize = evaluations.toSorted(
    (a, b) =>
      (b.responses ?? 0) - (a.responses ?? 0) ||
      compareText(a.section, b.section) ||
      compareText(a.department, b.department),
  );
  const [, { withheld: _, teamSize, ...largest }] = splitRating(bySize[0]);
  const answers = largest.values.map((_value, j) =>
    poolAnswers(
      bySize.map((one) => ({
        value: one.values[j],
        size: one.responses,
        spread: one.spread?.[j],
        counts: unpackCounts(one.counts?.[j]),
      })),
    ),
  );
  const attributeAt = (j: number) => unique(bySize.map(({ attributes }) => attributes[j]).filter(Boolean));
  const responses = bySize.flatMap((one) => one.responses ?? []);
  return {
    ...largest,
    ...(teamSize && bySize.every((one) => one.teamSize) && { teamSize }),
    department: bySize.find(({ department }) => department)?.department ?? '',
    responses: responses.length > 0 ? sum(responses) : null,
    enrolled: sumIfKnown(bySize.map(({ enrolled }) => enrolled)),
    values: answers.map(({ value }) => value),
    ...(bySize.some(({ spread }) => spread) && { spread: answers.map(({ spread }) => spread) }),
    ...(bySize.some(({ counts }) => counts) && { counts: answers.map(({ counts }) => counts) }),
    ...poolRatings(bySize),
    attributes: largest.attributes.map((_value, j) => (attributeAt(j).length === 1 ? attributeAt(j)[0] : '')),
  };
}
