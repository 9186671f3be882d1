/** The parts of a teacher's page that show scores. */

import { gradesWithin } from '../../analysis/explain/grade-range.ts';
import type { TrendPoint } from '../../analysis/explain/trend.ts';
import type { TeacherFindings } from '../../analysis/findings/teacher-findings.ts';
import { unique } from '../../domain/common/collections.ts';
import { counted } from '../../domain/common/counts.ts';
import { bandOf, scoreScale } from '../../domain/rating.ts';
import { argmax } from '../../numerics/stats.ts';
import { fixed, listed, NONE, plain } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { compactTable, table } from '../common/parts.ts';
import { intervalText, scaleText, scoreMeaning, scoreText } from '../common/score-text.ts';
import { strip, upperPart } from './strip.ts';
import { averageText, PEER_NAMES } from './view.ts';

const TERMS_SHOWN = 8;
const ONE_COLUMN = 6;

const intervalName = ({ grading }: TeacherFindings) => (grading.kind === 'fce' ? 'Range' : '90% interval');

/** The grade of the mean score, or the grade word that most sections got, and how many did. */
function gradeOf(
  { grading: { rating, bands }, sections }: TeacherFindings,
  now: TrendPoint,
): { grade: string; sections: number } {
  if (rating.kind === 'number') return { grade: bandOf(now.score, rating.scale, bands), sections: now.sections };
  const words = rating.grades.toReversed();
  const counts = words.map((word) => sections.filter(({ grade }) => grade === word).length);
  return { grade: words[argmax(counts)], sections: Math.max(...counts) };
}

const quotedSpan = (grades: string[]) =>
  unique([grades[0], grades.at(-1)])
    .map((word) => `“${word}”`)
    .join(' to ');

function doubtText({ grading, sections }: TeacherFindings, now: TrendPoint, grade: string): string {
  const { rating } = grading;
  if (rating.kind === 'grade') {
    const ends = sections.flatMap(({ low, high, grade }) =>
      low === null || high === null || grade === null ? [] : gradesWithin({ low, high, grade }, grading),
    );
    const reach = rating.grades.filter((word) => ends.includes(word));
    return reach.length > 1
      ? `The grade is not certain: indicators like yours go with ratings from ${quotedSpan(reach)}.`
      : 'With indicators like yours, any other rating would be unlikely.';
  }
  const reach = gradesWithin({ ...now, grade }, grading);
  const range = `${intervalText({ ...now, grade }, grading)}${reach.length > 1 ? `, which spans the grades ${quotedSpan(reach)}` : ''}`;
  return grading.kind === 'fce'
    ? `Taken one by one, your indicators point to scores from ${range}.`
    : `Nine times in ten, indicators like yours go with a rating of ${range}.`;
}

export function verdictPart(view: TeacherFindings): Content {
  const { trend, term, sections, grading, comparison } = view;
  const now = trend.find((point) => point.term === term);
  if (!now) {
    const reasons = listed(unique(sections.map(({ status }) => status)));
    return html`<section class="verdict"><p class="headline"><b>No score</b></p><p>No score was given this term: ${reasons}. This says nothing about your work.</p></section>`;
  }
  const scale = scoreScale(grading.rating);
  const { grade, sections: agreeing } = gradeOf(view, now);
  const score = scoreText(now.score, grading);
  const headline =
    grading.rating.kind === 'number'
      ? html`<b>${score}</b> on a scale of ${scaleText(grading)} · grade <strong>${grade}</strong>`
      : html`<b>${grade}</b> ${agreeing < now.sections && `in ${agreeing} of ${now.sections} sections, `}with a score of ${score}`;
  const peers = comparison.averages.at(-1) ?? Number.NaN;
  return html`<section class="verdict"><p class="headline">${headline}</p>
${strip(scale, now.score, { peers, interval: { min: now.low, max: now.high } })}
<div class="ends" aria-hidden="true"><span>${plain(scale.min)}</span><span>${plain(scale.max)}</span></div>
<p>${now.sections > 1 && `The score is the average of your ${counted(now.sections, 'scored section')}. `}${doubtText(view, now, grade)}
${!Number.isNaN(peers) && html`The average for ${PEER_NAMES[comparison.group].phrase} <i class="peers"></i> is about ${averageText(view, view.levers.length)}.`}
${trend.length === 1 && 'There is no earlier score to compare with.'}</p>
${scoreMeaning(grading) && html`<p class="muted">${scoreMeaning(grading)}</p>`}</section>`;
}

export function sectionsPart(view: TeacherFindings): Content {
  const { sections, grading } = view;
  if (sections.length === 1) return null;
  const counts = sections.some(({ responses }) => responses !== null);
  return html`<h2>Your sections</h2>${compactTable(
    ONE_COLUMN,
    'Your sections',
    ['Section', ...(counts ? ['#Responses'] : []), '#Score', `#${intervalName(view)}`, 'Grade'],
    sections.map((own) => [
      own.section,
      ...(counts ? [fixed(own.responses, 0)] : []),
      own.score === null ? NONE : scoreText(own.score, grading),
      intervalText(own, grading),
      own.grade ?? `no score: ${own.status}`,
    ]),
  )}`;
}

/** False for a score from before the programme had ratings, or had this scale. */
function isComparable({ grading }: TeacherFindings, { method, low, high }: TrendPoint): boolean {
  const { min, max } = scoreScale(grading.rating);
  return (method === 'fce') === (grading.kind === 'fce') && low >= min && high <= max;
}

function changeText(view: TeacherFindings, before: TrendPoint, now: TrendPoint): string {
  if (!isComparable(view, before))
    return `The method has changed since ${before.term}, so the scores cannot be compared.`;
  if (now.low > before.high) return `Your score is clearly higher than in ${before.term}.`;
  if (now.high < before.low) return `Your score is clearly lower than in ${before.term}.`;
  return `The ${view.grading.kind === 'fce' ? 'ranges' : 'intervals'} for ${before.term} and this term overlap, so there is no clear change.`;
}

export function trendPart(view: TeacherFindings): Content {
  const { term, grading } = view;
  const points = view.trend.slice(-TERMS_SHOWN);
  if (points.every((point) => point.term === term)) return null;
  const now = points.find((point) => point.term === term);
  const lows = points.filter((point) => isComparable(view, point)).map(({ low }) => low);
  const scale = upperPart(scoreScale(grading.rating), lows);
  const rows = points.map((point) => [
    point === now ? html`<b>${point.term}</b>` : point.term,
    scoreText(point.score, grading),
    intervalText({ ...point, grade: null }, grading),
    isComparable(view, point)
      ? strip(scale, point.score, { interval: { min: point.low, max: point.high } })
      : html`<span class="muted">by another method</span>`,
  ]);
  return html`<h2>Over time</h2>${now && html`<p>${changeText(view, points[points.length - 2], now)}</p>`}
${table('Your scores by term', ['Term', '#Score', `#${intervalName(view)}`, `From ${plain(scale.min)} to ${plain(scale.max)}`], rows)}`;
}
