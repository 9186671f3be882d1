/** The top of a teacher's page: this term, the standing, and what is expected. */
import type { GradeCount } from '../../analysis/feedback/record.ts';
import type { TeacherPage } from '../../analysis/feedback/teacher-page.ts';
import type { Scoring } from '../../analysis/feedback/term-summary.ts';
import { counted } from '../../domain/common/counts.ts';
import { scaleText } from '../../domain/scale.ts';
import { listed, percent } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { intervalText, onScale, scoreMeaning } from '../common/score-text.ts';
import { type Card, cards, note } from '../sheet/figures.ts';
import { comparisonText, standingCards, standingLine } from '../sheet/standing.ts';
import { outcomeText } from '../sheet/words.ts';

function titleOf({ scoring: { kind, rating }, outcome: { methods, responses } }: TeacherPage): string {
  if (methods.every((method) => method === 'observed')) return 'Your students’ rating this term';
  if (kind === 'mean' && responses !== null) return 'Your students’ answers this term';
  return rating.kind === 'grade' ? 'Your grade this term' : 'Your score this term';
}

function evidenceLine({ outcome: { sections, responses, responseRate } }: TeacherPage): string | false {
  if (responses === null) return sections > 1 && `From ${sections} sections`;
  const rate = responseRate === null ? '' : ` (${percent(responseRate)} of those enrolled)`;
  return `From ${counted(responses, 'response')}${sections > 1 ? ` in ${sections} sections` : ''}${rate}`;
}

/** As in "good in 2 sections and fair in 1". False if they are all alike. */
function mixtureText(counts: readonly GradeCount[]): string | false {
  const parts = counts.map(
    ({ grade, sections }, k) => `${grade} in ${k === 0 ? counted(sections, 'section') : sections}`,
  );
  return counts.length > 1 && listed(parts, 8);
}

const unitOf = ({ rating }: Scoring) => rating.kind === 'number' && `on a scale of ${scaleText(rating.scale)}`;

function panelCard(page: TeacherPage): Card {
  const { outcome, scoring } = page;
  const { rating, ratingWords, grades } = outcome;
  const mixture = mixtureText(ratingWords);
  const result = outcomeText(outcome, scoring);
  const score =
    scoring.rating.kind === 'number'
      ? `Your score, from your indicators, is ${result}${grades.length > 0 ? ` (${grades[0].grade})` : ''}`
      : `Your indicators suggest ${mixtureText(grades) || result}`;
  return {
    title: 'The panel’s rating this term',
    figure: mixture ? 'Mixed' : (ratingWords[0]?.grade ?? onScale(rating, scoring)),
    unit: unitOf(scoring),
    lines: [mixture && `Rated ${mixture}`, score, !mixture && evidenceLine(page)],
  };
}

function thisTerm(page: TeacherPage): Card {
  const { outcome, scoring } = page;
  if (outcome.sections === 0) {
    return {
      title: 'This term',
      figure: 'No score',
      lines: ['This says nothing about your work. The reason is below.'],
    };
  }
  if (scoring.ratedBy === 'panel' && (outcome.rating !== null || outcome.ratingWords.length > 0))
    return panelCard(page);
  const grade = outcome.grades[0]?.grade ?? null;
  const figure = outcomeText(outcome, scoring);
  const bounds = outcome.sections === 1 && intervalText({ ...outcome, grade }, scoring);
  const lines = [
    mixtureText(outcome.grades),
    scoring.rating.kind === 'number' && grade !== null && `Grade: ${grade}`,
    bounds && bounds !== figure && `${scoring.kind === 'fce' ? 'Range' : '90% interval'} ${bounds}`,
    evidenceLine(page),
  ];
  return { title: titleOf(page), figure, unit: unitOf(scoring), lines };
}

function changeText({ standing, trend }: TeacherPage): Content {
  if (!standing?.change || !trend) return null;
  if (standing.change === 'steady') return ' This term shows no clear change from your earlier ones.';
  const changed = trend[trend.length - 1].break && ' The questions or the scoring changed too, which may be the cause.';
  return html` This term is <b>clearly ${standing.change}</b> than your earlier ones.${changed}`;
}

export function opening(page: TeacherPage): Content {
  const { standing, scoring } = page;
  return html`<section class="summary">${cards([thisTerm(page), ...standingCards('Your standing', standing, scoring)])}
${standingLine(standing, scoring)}
${standing && html`<p>${comparisonText('Your standing', standing)}${changeText(page)}</p>`}
${note(standing && ['Your standing estimates your lasting level from all your sections so far. With few of them, it leans towards what is usual and its interval is wide. ', scoreMeaning(scoring)])}</section>`;
}
