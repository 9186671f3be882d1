/** The top of a teacher's page: this term, the standing, and what is expected. */
import type { TeacherPage } from '../../analysis/feedback/teacher-page.ts';
import { counted } from '../../domain/common/counts.ts';
import { listed, percent, plain } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { intervalText, onScale, scoreMeaning } from '../common/score-text.ts';
import { type Card, cards, note } from '../sheet/figures.ts';
import { comparisonText, standingCards, standingLine } from '../sheet/standing.ts';
import { intervalName, outcomeText } from '../sheet/words.ts';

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

function thisTerm(page: TeacherPage): Card {
  const { outcome, scoring } = page;
  const { rating } = scoring;
  if (outcome.sections === 0) {
    return {
      title: 'This term',
      figure: 'No score',
      lines: ['This says nothing about your work. The reason is below.'],
    };
  }
  const unit = rating.kind === 'number' && `on a scale of ${plain(rating.scale.min)} to ${plain(rating.scale.max)}`;
  const [first, ...others] = outcome.grades;
  const bounds = outcome.sections === 1 && intervalText({ ...outcome, grade: first?.grade ?? null }, scoring);
  const mixture =
    others.length > 0 &&
    listed(
      outcome.grades.map(({ grade, sections }) => `${grade} in ${counted(sections, 'section')}`),
      8,
    );
  const result = outcomeText(outcome, scoring);
  const isRated = scoring.ratedBy === 'panel' && (outcome.rating !== null || outcome.ratingWords.length > 0);
  if (isRated) {
    const words = outcome.ratingWords;
    const figure = words.length > 1 ? 'Mixed' : (words[0] ?? onScale(outcome.rating, scoring));
    const worked =
      rating.kind === 'number'
        ? `Your score, from your indicators, is ${result}${first ? ` (${first.grade})` : ''}`
        : `Your indicators suggest ${mixture || result}`;
    return {
      title: 'The panel’s rating this term',
      figure,
      unit,
      lines: [words.length > 1 && `Rated ${listed(words, 8)}`, worked, evidenceLine(page)],
    };
  }
  const interval = bounds && bounds !== result && `${intervalName(scoring)} ${bounds}`.replace(/^r/, 'R');
  const grade = rating.kind === 'number' && first !== undefined && `Grade: ${first.grade}`;
  return { title: titleOf(page), figure: result, unit, lines: [mixture, grade, interval, evidenceLine(page)] };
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
${note(standing && ['Your standing pools all your sections so far. Where the evidence is thin, it leans towards what is usual. ', scoreMeaning(scoring)])}</section>`;
}
