/** Tables of questions, one for each scale, so that the rows of a table can be read against each other. */

import type { Answers, Question } from '../../analysis/feedback/sections.ts';
import { unpackCounts } from '../../domain/answer-counts.ts';
import { unique } from '../../domain/common/collections.ts';
import { whole } from '../../domain/common/counts.ts';
import type { Scale } from '../../domain/scale.ts';
import { plain } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { type Column, figureTable } from './figures.ts';
import { axisEnds, key, strip } from './marks.ts';
import { averageText, questionText, valueText } from './words.ts';

export interface QuestionRow {
  question: Question;
  value: number | null;
  reference: number | null;
  answers?: Answers;
}

export interface QuestionHeadings {
  question: string;
  value: string;
  reference: string;
}

const MOST_ANSWERS = 11;
const SHADES = 4;
/** A longer table without tallies is printed in two columns. */
const ONE_COLUMN = 14;

/** The possible answers, if they were counted and are few enough for a column each. */
function answerChoices(rows: readonly QuestionRow[], scale: Scale | null): number[] {
  const given = rows.flatMap(({ answers }) => unpackCounts(answers?.counts)?.map(([answer]) => answer) ?? []);
  if (!scale || given.length === 0 || scale.max - scale.min >= MOST_ANSWERS) return [];
  const points = Array.from({ length: scale.max - scale.min + 1 }, (_, k) => scale.min + k);
  const choices = unique([...points, ...given]).sort((a, b) => a - b);
  return choices.length <= MOST_ANSWERS ? choices : [];
}

function tally(choice: number): Column<QuestionRow> {
  const cell = ({ answers }: QuestionRow) => {
    const counts = unpackCounts(answers?.counts);
    if (!counts) return null;
    const students = counts.find(([answer]) => answer === choice)?.[1] ?? 0;
    const most = Math.max(...counts.map(([, count]) => count));
    return html`<span class="shade-${Math.ceil((SHADES * students) / most)}">${whole(students)}</span>`;
  };
  return { heading: html`<span class="unseen">Students who answered </span>${plain(choice)}`, kind: 'tally', cell };
}

function tableOnScale(rows: QuestionRow[], headings: QuestionHeadings): Content {
  const { scale } = rows[0].question;
  const choices = answerChoices(rows, scale);
  const axis = choices.length === 0 && scale;
  const isCompared = rows.some(({ reference }) => reference !== null);
  const table = figureTable<QuestionRow>(
    [
      { heading: headings.question, cell: ({ question }) => questionText(question) },
      {
        heading: headings.value,
        kind: 'number',
        cell: ({ value, answers }) => html`<b>${(answers ? valueText : averageText)(value, scale)}</b>`,
      },
      isCompared && {
        heading: headings.reference,
        kind: 'number',
        cell: ({ reference }) => averageText(reference, scale),
      },
      choices.length === 0 &&
        rows.some(({ answers }) => typeof answers?.spread === 'number') && {
          heading: 'Spread',
          kind: 'number',
          cell: ({ answers }) => typeof answers?.spread === 'number' && `±${valueText(answers.spread, scale)}`,
        },
      ...choices.map(tally),
      axis ? { heading: axisEnds(axis), kind: 'drawing', cell: (row) => strip(axis, row) } : false,
    ],
    rows,
    { narrow: scale ? 'wrap' : undefined },
  );
  const legend =
    choices.length > 0
      ? html`<p class="key">The columns ${plain(choices[0])} to ${plain(choices[choices.length - 1])} count the students who gave each answer.</p>`
      : axis && isCompared && key({ own: headings.value, reference: headings.reference });
  return html`<div class="${[rows.length > ONE_COLUMN && choices.length === 0 && 'many', !scale && 'slim'].filter(Boolean).join(' ')}">${table}</div>${legend}`;
}

export function questionTables(rows: readonly QuestionRow[], headings: QuestionHeadings): Content {
  const byScale = Map.groupBy(rows, ({ question: { scale } }) => `${scale?.min} ${scale?.max}`);
  return [...byScale.values()].map((own) => tableOnScale(own, headings));
}
