/** Finds the columns that count how many students gave each answer. */
import { unique } from '../../domain/common/collections.ts';
import { nameKey } from '../../domain/common/names.ts';
import type { Scale } from '../../domain/scale.ts';
import type { Column } from '../tables/column.ts';
import { isAnswerWord, scaleOfWords, stepOf, type WordScale, wordKey } from '../vocabulary/answer-words.ts';
import { meansNoAnswer } from '../vocabulary/numbers.ts';

/** The columns of one question. */
export interface CountColumns {
  /** '' where the headers name only the answers. */
  question: string;
  answers: { column: Column; answer: number }[];
  scale: Scale;
  /** Whether the answers are only the steps of words or of a list, which a declared scale may renumber. */
  areSteps: boolean;
  /** Counts of students who gave no answer. */
  unanswered: Column[];
}

const FEWEST_ANSWERS = 3;
const LONGEST_SCALE = 11;
const LONGEST_ANSWER = 4;
const COUNT_WORD = /^(count|freq|frequency|weightage|votes|stars?)$/i;
/** These head items too, as N1 or Score 2, so they count only beside a column of questions. */
const WEAK_COUNT_WORD = /^(n|num|number|responses?|answers?|rating|rated|score|option|scale|of|pct|percent|[#%])$/i;
const UNIT = /^(count|n|pct|percent|[#%])$/i;

const AGREEMENT_INITIALS = [['sd'], ['d'], ['n', 'u'], ['a'], ['sa']];

interface Heading {
  column: Column;
  question: string;
  /** What kind of count it is, such as "count" or "%". Columns of different kinds are different series. */
  unit: string;
  number?: number;
  word?: string;
}

const tokensOf = (header: string) => header.match(/[\p{L}\p{M}'’/]+|\d+|[#%]/gu) ?? [];

/** The header up to its nth token. */
function before(header: string, count: number): string {
  const token = [...header.matchAll(/[\p{L}\p{M}'’/]+|\d+|[#%]/gu)][count];
  return header.slice(0, token?.index).replace(/[\s\-–—:_.([]+$/, '');
}

/** Reads "Clarity: Strongly agree", "Agree (4)", "% Agree" and the like. */
function wordHeading(column: Column, own: WordScale[]): Heading | undefined {
  const tokens = tokensOf(column.name);
  const isExtra = (token: string | undefined) => token !== undefined && (UNIT.test(token) || /^\d+$/.test(token));
  let end = tokens.length;
  while (isExtra(tokens[end - 1])) end--;
  for (let start = Math.max(0, end - LONGEST_ANSWER); start < end; start++) {
    const word = wordKey(tokens.slice(start, end).join(' '));
    if (!isAnswerWord(word, own) && !meansNoAnswer(word)) continue;
    const isAlone = tokens.slice(0, start).every(isExtra);
    const extras = [...(isAlone ? tokens.slice(0, start) : []), ...tokens.slice(end)];
    const digits = extras.find((token) => /^\d+$/.test(token));
    const unit = extras
      .filter((token) => UNIT.test(token))
      .join('')
      .toLowerCase();
    return {
      column,
      question: isAlone ? '' : before(column.name, start),
      unit,
      word,
      number: digits ? Number(digits) : undefined,
    };
  }
  return undefined;
}

/** Reads "Count 4", "5 stars", "Clarity count 4" and, beside a column of questions, a bare "4". */
function numberHeading(column: Column, hasQuestions: boolean): Heading | undefined {
  const tokens = tokensOf(column.name);
  const digits = tokens.filter((token) => /^\d+$/.test(token));
  const words = tokens.filter((token) => !/^\d+$/.test(token));
  if (hasQuestions && digits.length === 1 && words.every((word) => COUNT_WORD.test(word) || WEAK_COUNT_WORD.test(word)))
    return { column, question: '', unit: words.join('').toLowerCase(), number: Number(digits[0]) };
  const last = tokens.slice(-2);
  const [unit, number] = [last.find((token) => COUNT_WORD.test(token)), last.find((token) => /^\d+$/.test(token))];
  if (!unit || !number) return undefined;
  return {
    column,
    question: before(column.name, tokens.length - 2),
    unit: unit.toLowerCase().replace(/s$/, ''),
    number: Number(number),
  };
}

function seriesOf(headings: Heading[], own: WordScale[]): CountColumns | undefined {
  const isAnswer = ({ word }: Heading) => word === undefined || isAnswerWord(word, own);
  const given = headings.filter(isAnswer);
  if (given.length < FEWEST_ANSWERS || given.length > LONGEST_SCALE) return undefined;
  const areSteps = given.some(({ number }) => number === undefined);
  const steps = scaleOfWords(
    given.flatMap(({ word }) => word ?? []),
    own,
  );
  const answers = given
    .map(({ column, number, word = '' }) => ({ column, answer: areSteps ? stepOf(steps, word) + 1 : (number ?? 0) }))
    .sort((a, b) => a.answer - b.answer);
  const [min, max] = areSteps ? [1, steps.length] : [answers[0].answer, answers[answers.length - 1].answer];
  const isScale =
    unique(answers.map(({ answer }) => answer)).length === answers.length &&
    (areSteps ? answers[0].answer > 0 : min <= 1 && max - min === answers.length - 1);
  if (!isScale) return undefined;
  // "1 - Strongly agree" is numbered best first, and its words say so.
  const [first, last] = [answers[0], answers[answers.length - 1]].map(({ column }) =>
    stepOf(steps, given.find((one) => one.column === column)?.word ?? ''),
  );
  if (last >= 0 && first > last) for (const one of answers.reverse()) one.answer = min + max - one.answer;
  const unanswered = headings.filter((heading) => !isAnswer(heading)).map(({ column }) => column);
  return { question: headings[0].question, answers, scale: { min, max }, areSteps, unanswered };
}

/** SD, D, N, A and SA. Alone, the first and the third would be a standard deviation and a number of students. */
export function findAgreementInitials(columns: readonly Column[]): CountColumns | undefined {
  const steps = AGREEMENT_INITIALS.map((keys) => columns.find(({ key }) => keys.includes(key)));
  if (steps.some((column, i) => !column && i !== 2)) return undefined;
  const answers = steps.flatMap((column, i) => (column ? [{ column, answer: i + 1 }] : []));
  return { question: '', answers, scale: { min: 1, max: steps.length }, areSteps: true, unanswered: [] };
}

/** Each question's series of count columns. Where a question has both counts and percentages, the counts come first. */
export function findCountColumns(columns: readonly Column[], own: WordScale[], hasQuestions: boolean): CountColumns[] {
  const headings = columns.flatMap((column) => wordHeading(column, own) ?? numberHeading(column, hasQuestions) ?? []);
  const isShare = ({ unit }: Heading) => Number(/%|pct|percent/.test(unit));
  return [...Map.groupBy(headings, ({ question, unit }) => `${nameKey(question)}\n${unit}`).values()]
    .sort((a, b) => isShare(a[0]) - isShare(b[0]))
    .flatMap((series) => seriesOf(series, own) ?? []);
}
