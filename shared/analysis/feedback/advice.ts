/** A teacher's strengths, and the few things that are worth their effort. */
import type { Scale } from '../../domain/scale.ts';
import type { Direction } from '../../learning/inputs/scaling.ts';
import { roundingUnit } from './peers.ts';
import { type Answers, OVERALL, type Question } from './sections.ts';

export interface WeighedQuestion extends Question {
  /** The least difference between teachers that is worth a mention: half a standard deviation. */
  step: number;
  /** The mean rise in the model's value per unit by which this question gets better. No page shows it. */
  effect: number;
}

/** A teacher's answers in one department, and the averages that they are compared with: one of each per question. */
export interface Comparison {
  department: string;
  answers: (Answers | null)[];
  averages: (number | null)[];
}

export interface Point {
  question: Question;
  department: string;
  value: number;
  average: number;
}

export interface Advice {
  strengths: Point[];
  improvements: Point[];
}

const MOST_POINTS = 3;
/** Reaching the average must be worth this share of the score's scale: 0.02 on 1 to 5. */
const LEAST_GAIN = 0.005;
/** The standard errors within which nine samples of students in ten fall. */
const BEYOND_CHANCE = 1.645;
/** The usual standard deviation of single answers, as a share of the scale. */
const USUAL_SPREAD = 0.22;
/** A few students can agree by chance, so a class's own spread is pooled with this many responses of the usual one. */
const PRIOR_RESPONSES = 10;

/** Higher for a better value. */
export function merit({ best, reverse }: Direction, value: number): number {
  if (best !== undefined) return -Math.abs(value - best);
  return reverse ? -value : value;
}

/** The least difference from the average that is not small, nor a matter of rounding or of who happened to answer. */
function leastDifference({ step, scale }: WeighedQuestion, { responses, spread }: Answers): number {
  if (!scale) return step;
  const usual = USUAL_SPREAD * (scale.max - scale.min);
  const count = responses ?? 0;
  const variance = (count * (spread ?? usual) ** 2 + PRIOR_RESPONSES * usual ** 2) / (count + PRIOR_RESPONSES);
  const error = count > 0 ? Math.sqrt(variance / count) : 0;
  return Math.max(step, roundingUnit(scale), BEYOND_CHANCE * error);
}

function isInBetterHalf(direction: Direction, value: number, scale: Scale | null): boolean {
  if (!scale) return true;
  const worst = Math.min(merit(direction, scale.min), merit(direction, scale.max));
  const best = direction.best === undefined ? Math.max(merit(direction, scale.min), merit(direction, scale.max)) : 0;
  return merit(direction, value) >= (worst + best) / 2;
}

/** Only questions with a direction and an average take part, so all advice rests on enough teachers. */
export function advise(questions: WeighedQuestion[], comparisons: readonly Comparison[], scoreScale: Scale): Advice {
  const differences = comparisons.flatMap(({ department, answers, averages }) =>
    questions.flatMap((weighed, q) => {
      const { step, effect, ...question } = weighed;
      const [own, average, direction] = [answers[q], averages[q], question.direction];
      if (!own || average === null || !direction || question.name === OVERALL || step === 0) return [];
      const lead = merit(direction, own.mean) - merit(direction, average);
      if (Math.abs(lead) < leastDifference(weighed, own)) return [];
      const point = { question, department, value: own.mean, average };
      const isGood = isInBetterHalf(direction, own.mean, question.scale);
      return { point, lead: lead / step, gain: -lead * effect, isGood };
    }),
  );
  type Difference = (typeof differences)[number];
  const isSame = (a: Difference, b: Difference) => a.point.question.name === b.point.question.name;
  // A question on which a teacher is ahead in one department and behind in another is neither.
  const consistent = differences.filter(
    (own) => !differences.some((other) => isSame(own, other) && own.lead * other.lead < 0),
  );
  const first = (ranked: Difference[]) =>
    ranked
      .filter((own) => ranked.find((other) => isSame(own, other)) === own)
      .slice(0, MOST_POINTS)
      .map(({ point }) => point);
  const leastGain = LEAST_GAIN * (scoreScale.max - scoreScale.min);
  return {
    strengths: first(consistent.filter(({ lead, isGood }) => lead > 0 && isGood).sort((a, b) => b.lead - a.lead)),
    improvements: first(
      consistent.filter(({ lead, gain }) => lead < 0 && gain >= leastGain).sort((a, b) => b.gain - a.gain),
    ),
  };
}
