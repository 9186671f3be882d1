/** A term's evaluations as pages may show them. */
import { studentsInPacked } from '../../domain/answer-counts.ts';
import type { Dataset, Evaluation, PackedCounts } from '../../domain/dataset.ts';
import type { Scale } from '../../domain/scale.ts';
import type { Score } from '../../domain/score.ts';
import type { Direction } from '../../learning/inputs/scaling.ts';

/** Stands for the students' overall rating among the questions. No indicator has an empty name. */
export const OVERALL = '';

export interface Question {
  /** The indicator's name, or `OVERALL`. */
  name: string;
  label: string;
  scale: Scale | null;
  /** Null where neither higher nor lower is known to be better. */
  direction: Direction | null;
}

/** What one class, or several together, answered to one question. */
export interface Answers {
  mean: number;
  /** Null where no students were counted. */
  responses: number | null;
  /** The standard deviation of the single answers. */
  spread: number | null;
  counts: PackedCounts | null;
}

/** A score with the answers behind it, one per question. A withheld section has none. */
export interface Section extends Score {
  enrolled: number | null;
  /** How many teachers share it, if more than one. */
  teamSize?: number;
  answers: (Answers | null)[];
}

export const isScored = ({ status }: Pick<Score, 'status'>): boolean => status === 'scored';

const EXCLUDED = /^excluded(?::\s*|$)(.*)/s;

/** Why the office excluded an evaluation; undefined if its status is any other. */
export const exclusionReason = (status: string): string | undefined => EXCLUDED.exec(status)?.[1];

/** The reason for an exclusion may be a private matter of the teacher's, or name someone else. */
export const withoutReason = (status: string): string => (EXCLUDED.test(status) ? 'excluded' : status);

function answersIn(evaluation: Evaluation, column: number | typeof OVERALL, minResponses: number): Answers | null {
  const isOverall = column === OVERALL;
  const mean = isOverall ? evaluation.rating : evaluation.values[column];
  if (typeof mean !== 'number') return null;
  const spread = isOverall ? evaluation.ratingSpread : evaluation.spread?.[column];
  const counts = (isOverall ? evaluation.ratingCounts : evaluation.counts?.[column]) ?? null;
  const responses = counts ? studentsInPacked(counts) : evaluation.responses;
  // The spread of a very few answers would show each student's.
  const isTraceable = responses !== null && responses < minResponses;
  return {
    mean,
    responses,
    spread: isTraceable ? null : (spread ?? null),
    counts: isTraceable ? null : counts,
  };
}

type Asked = { questions: readonly Question[]; minResponses: number };

/** Returns the function that gives an evaluation's answers to the question at one position. */
export function answersReader({ indicators }: Dataset, { questions, minResponses }: Asked) {
  const names = indicators.map(({ name }) => name);
  const columns = questions.map(({ name }) => (name === OVERALL ? OVERALL : names.indexOf(name)));
  return (evaluation: Evaluation, question: number) => answersIn(evaluation, columns[question], minResponses);
}

/** `scores[i]` is the score of `dataset.evaluations[i]`. */
export function sectionsOf(
  { dataset, scores }: { dataset: Dataset; scores: readonly Score[] },
  asked: Asked,
): Section[] {
  const answersOf = answersReader(dataset, asked);
  return scores.map((score, i) => {
    const evaluation = dataset.evaluations[i];
    return {
      ...score,
      course: evaluation.course,
      enrolled: evaluation.enrolled,
      teamSize: evaluation.teamSize,
      rating: isScored(score) ? score.rating : null,
      answers: asked.questions.map((_, q) => (isScored(score) ? answersOf(evaluation, q) : null)),
    };
  });
}
