import { studentsInPacked } from '../../domain/answer-counts.ts';
import { unique } from '../../domain/common/collections.ts';
import { counted } from '../../domain/common/counts.ts';
import type { Dataset, Evaluation, PackedCounts } from '../../domain/dataset.ts';
import { matchQuestions } from '../../domain/programme/question.ts';
import { namesOf, readingOf, withColumns } from './align.ts';

interface Limits {
  minResponses: number;
  minResponseRate?: number;
}

const MOST_MISSING = 'most indicators missing';
/** Fewer evaluations than this do not show which questions are usual. */
const FEWEST_FOR_USUAL = 10;
const FEWEST_ANSWERS = 3;

/**
 * Tells which of a term's evaluations lack most indicators. A question that most of the term lacks, such as an
 * observation of a few teachers, does not count against an evaluation that has the usual ones.
 */
function lacksMostTest(inTerm: readonly Evaluation[]): (evaluation: Evaluation) => boolean {
  const answers = inTerm[0].values.map(() => 0);
  for (const { values } of inTerm) for (let j = 0; j < values.length; j++) if (values[j] !== null) answers[j]++;
  const asked = [...answers.keys()].filter((j) => answers[j] > 0);
  const usual = asked.filter((j) => inTerm.length < FEWEST_FOR_USUAL || 2 * answers[j] >= inTerm.length);
  const hasHalf = (values: Evaluation['values'], among: number[]) =>
    among.length > 0 && 2 * among.reduce((given, j) => given + Number(values[j] !== null), 0) >= among.length;
  return ({ values, rating }) =>
    asked.length === 0 ? rating === null : !hasHalf(values, usual) && !hasHalf(values, asked);
}

const noteOn = (reason: string, count: number) => `No score for ${counted(count, 'evaluation')}: ${reason}.`;
const NOTE = /^No score for ([\d,]+) evaluations?: (.*)\.$/;

/** Several terms' notes without repeats, and with their counts of withheld evaluations added up. */
export function uniteNotes(notes: readonly string[]): string[] {
  const totals = new Map<string, number>();
  for (const [, count, reason] of notes.map((note) => NOTE.exec(note) ?? [])) {
    if (reason) totals.set(reason, (totals.get(reason) ?? 0) + Number(count.replaceAll(',', '')));
  }
  return [
    ...unique(notes.filter((note) => !NOTE.test(note))),
    ...[...totals].map(([reason, count]) => noteOn(reason, count)),
  ];
}

/** Marks the evaluations that it would be unfair to score, and returns a note for each reason. */
export function withhold(evaluations: readonly Evaluation[], { minResponses, minResponseRate = 0 }: Limits): string[] {
  const tooFew = `fewer than ${counted(minResponses, 'response')}`;
  const lowRate = `a response rate under ${Number((100 * minResponseRate).toFixed(2))}%`;
  for (const inTerm of Map.groupBy(evaluations, ({ term }) => term).values()) {
    const lacksMost = lacksMostTest(inTerm);
    for (const evaluation of inTerm) {
      const { responses, enrolled } = evaluation;
      if (responses !== null && responses < minResponses) evaluation.withheld = tooFew;
      else if (responses !== null && enrolled && responses / enrolled < minResponseRate) evaluation.withheld = lowRate;
      else if (lacksMost(evaluation)) evaluation.withheld = MOST_MISSING;
      else if (evaluation.withheld) delete evaluation.withheld;
    }
  }
  return [tooFew, lowRate, MOST_MISSING].flatMap((reason) => {
    const count = evaluations.filter(({ withheld }) => withheld === reason).length;
    return count > 0 ? [noteOn(reason, count)] : [];
  });
}

/**
 * Leaves out a class's result on any of these questions that only one or two of its students answered. It could be
 * traced to them, and would weigh as much as a question that the whole class answered.
 */
export function withoutThinAnswers(dataset: Dataset, questions: string[], minResponses: number): Dataset {
  const fewest = Math.min(FEWEST_ANSWERS, minResponses);
  const asked = matchQuestions(questions, namesOf(dataset)).filter((j) => j >= 0);
  const isThin = (answers: PackedCounts | null) => answers !== null && studentsInPacked(answers) < fewest;
  let dropped = 0;
  const evaluations = dataset.evaluations.map((evaluation) => {
    const { counts, responses, values } = evaluation;
    if (!counts || (responses ?? 0) < minResponses) return evaluation;
    const thin = asked.filter((j) => values[j] !== null && isThin(counts[j]));
    dropped += thin.length;
    return thin.length === 0
      ? evaluation
      : withColumns(
          evaluation,
          values.map((_, j) => (thin.includes(j) ? -1 : j)),
        );
  });
  if (dropped === 0) return dataset;
  const reading = readingOf(dataset);
  const note = `A question is left out for a class in which fewer than ${counted(fewest, 'student')} answered it.`;
  return { ...dataset, evaluations, reading: { ...reading, notes: [...reading.notes, note] } };
}
