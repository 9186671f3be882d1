import { isScored, withoutReason } from '../../analysis/feedback/sections.ts';
import type { Findings } from '../../analysis/findings/findings.ts';
import { OBSERVED } from '../../analysis/scoring/score-dataset.ts';
import { compareText, unique } from '../../domain/common/collections.ts';
import type { ScoreColumn } from '../common/chart-data.ts';
import { dataBlock, html } from '../common/html.ts';
import type { Section } from '../common/parts.ts';
import { intervalText, scoreMeaning } from '../common/score-text.ts';

function scoreColumns({ scores, summary, model, grades, digits }: Findings): ScoreColumn[] {
  const values = (
    field: 'teacher' | 'section' | 'term' | 'department' | 'responses' | 'score' | 'low' | 'high' | 'grade',
  ) => scores.map((score) => score[field]);
  const departments = unique(scores.map(({ department }) => department)).filter(Boolean);
  const numeric = model.rating.kind === 'number';
  // One decimal more than elsewhere, so that a score near a boundary is seen on the right side of it.
  const exact = digits + Number(numeric && grades.length > 0);
  const notes = scores.map((score) =>
    isScored(score) ? (score.caution ?? '') : `no score: ${withoutReason(score.status)}`,
  );
  const ratings = scores.map(({ rating, method }) => (method === OBSERVED ? null : rating));
  const interval: ScoreColumn[] = numeric
    ? [
        { title: 'Low', values: values('low'), digits },
        { title: 'High', values: values('high'), digits },
      ]
    : [{ title: '90% interval', values: scores.map((score) => intervalText(score, model)) }];
  const columns: ScoreColumn[] = [
    { title: 'Teacher', values: values('teacher') },
    { title: 'Section', values: values('section') },
    { title: 'Term', values: summary.terms.length > 1 ? values('term') : [], choices: summary.terms },
    { title: 'Score', values: values('score'), digits: exact },
    ...interval,
    { title: 'Grade', values: values('grade'), choices: grades },
    { title: 'Rating', values: ratings, ...(numeric ? { digits } : {}) },
    { title: 'Department', values: values('department'), choices: departments.sort(compareText) },
    { title: 'Responses', values: values('responses'), digits: 0 },
    { title: 'Note', values: notes, choices: unique(notes).filter(Boolean).sort(compareText) },
  ];
  return columns.filter((column) => column.values.some((value) => value !== null && value !== ''));
}

export function scoresSection(findings: Findings): Section {
  const { model } = findings;
  const bounds = model.kind === 'fce' ? 'the range that the indicators point to' : 'the 90% interval';
  const meaning =
    scoreMeaning(model) || (findings.distribution.medianIntervalWidth !== null && `Low and high bound ${bounds}.`);
  const body = html`<p>Each row describes one class in one term, and is no ranking of teachers. ${meaning}</p>
<div data-scores>${dataBlock(scoreColumns(findings))}</div>`;
  return { id: 'scores', title: 'Scores', body };
}
