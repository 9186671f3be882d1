/** Phrases that the pages share. */
import { digitsFor } from '../../analysis/explain/precision.ts';
import { roundingUnit } from '../../analysis/feedback/peers.ts';
import type { Outcome } from '../../analysis/feedback/record.ts';
import type { Question } from '../../analysis/feedback/sections.ts';
import type { Scoring } from '../../analysis/feedback/term-summary.ts';
import type { Break } from '../../analysis/feedback/trend.ts';
import { counted, whole } from '../../domain/common/counts.ts';
import type { Scale } from '../../domain/scale.ts';
import type { Standing } from '../../domain/standing.ts';
import { fixed, listed, NONE, percent, plain } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { scoreText } from '../common/score-text.ts';
import { aside } from './figures.ts';

export function valueText(value: number | null, scale: Scale | null): string {
  return scale ? fixed(value, digitsFor(scale)) : plain(value, Math.abs(value ?? 0) < 100 ? 2 : 0);
}

/** With just the decimals that its rounding leaves. */
export function averageText(average: number | null, scale: Scale | null): string {
  return scale ? fixed(average, Math.max(0, -Math.floor(Math.log10(roundingUnit(scale))))) : plain(average);
}

/** The label, and which values are better unless the higher ones are. */
export function questionText({ label, direction }: Question): Content {
  const aim = direction?.reverse
    ? 'lower is better'
    : direction?.best !== undefined && `best at ${plain(direction.best)}`;
  return html`${label}${aside(aim && `(${aim})`)}`;
}

export const intervalName = ({ kind }: Scoring): string => (kind === 'fce' ? 'range' : '90% interval');

export function responsesText(responses: number | null, rate: number | null, enrolled?: number | null): Content {
  if (responses === null) return NONE;
  return html`${whole(responses)}${enrolled ? ` of ${whole(enrolled)}` : ''}${aside(rate !== null && `(${percent(rate)})`)}`;
}

/** The grade word, or else the score. Grade words that differ between sections are never shown as one of them. */
export function outcomeText({ sections, score, grades }: Outcome, scoring: Scoring): string {
  if (sections === 0) return 'No score';
  if (scoring.rating.kind === 'number') return scoreText(score, scoring);
  return grades.length === 1 ? grades[0].grade : 'Mixed';
}

export function evidenceText({ terms, sections, responses }: Standing): string {
  const classes = `${counted(sections, 'section')} in ${counted(terms, 'term')}`;
  return responses === null ? classes : `${classes}, with ${counted(responses, 'response')}`;
}

export function breakText(change: Break | null): string {
  if (!change) return '';
  const quoted = (labels: string[]) =>
    listed(
      labels.map((label) => `“${label}”`),
      2,
    );
  const questions = [
    change.added.length > 0 && `${quoted(change.added)} added`,
    change.dropped.length > 0 && `${quoted(change.dropped)} dropped`,
  ].filter(Boolean);
  return [
    questions.length > 0 && `The questionnaire changed: ${questions.join('; ')}.`,
    change.rescored && 'The way of scoring changed.',
    'Compare with earlier terms only with care.',
  ]
    .filter(Boolean)
    .join(' ');
}

export const UNKNOWN_ORDER =
  'No trend is drawn, because the names of the terms do not show their order. The office can give their dates in the programme’s calendar.';

/** How a section's score comes about, in words that suit any reader. */
export function scoreOrigin({ kind, ratedBy }: Scoring, isSurvey: boolean): string {
  if (kind === 'fce') {
    return 'A score is a weighted summary of the indicators, by fuzzy comprehensive evaluation. Its range shows how much the indicators disagree, and is no margin of error.';
  }
  if (ratedBy === 'students') {
    return 'A score is the average of the students’ overall ratings, or an estimate from their other answers where they gave none. Its interval allows for the chance of who answered.';
  }
  if (kind === 'learned') {
    return 'A score is the rating that the panel tends to give for such indicators, worked out in the same way for everyone. Nine ratings in ten fall within its interval.';
  }
  return isSurvey
    ? 'A score is the average of the students’ answers, over the questions that count towards it. Its interval allows for the chance of who answered.'
    : 'A score is the weighted average of the indicators that count towards it.';
}

/** The roster's name, or else the id. A bare number would not be understood. */
export function teacherText({ teacher, name }: { teacher: string; name: string }): string {
  return name || (/^\d+$/.test(teacher) ? `Teacher ${teacher}` : teacher);
}
