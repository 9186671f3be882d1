import type { Scoring } from '../../analysis/feedback/term-summary.ts';
import { scoreScale } from '../../domain/rating.ts';
import type { Standing } from '../../domain/standing.ts';
import { NONE } from '../common/format.ts';
import type { Content } from '../common/html.ts';
import { html } from '../common/html.ts';
import { boundsText, onScale } from '../common/score-text.ts';
import type { Card } from './figures.ts';
import { axisEnds, key, type Mark, strip } from './marks.ts';
import { evidenceText } from './words.ts';

export function standingMark(standing: Standing | null): Mark {
  return standing ? { ...standing, value: standing.standing, reference: standing.expected } : { value: null };
}

export const STANDING_KEY = key({
  own: 'Standing',
  interval: '90% interval',
  reference: 'Expected in similar classes',
});

export function standingCards(title: string, standing: Standing | null, scoring: Scoring): (Card | false)[] {
  if (!standing) return [];
  const shared = [standing.responses !== null && 'sizes', standing.department && 'departments'].filter(Boolean);
  const likeness = shared.length > 0 ? `classes of the same ${shared.join(' and ')}` : '';
  const bounds = boundsText(standing, scoring);
  return [
    {
      title,
      figure: onScale(standing.standing, scoring),
      lines: [bounds && `90% interval ${bounds}`, `From ${evidenceText(standing)}`],
    },
    standing.expected !== null && {
      title: 'Expected in similar classes',
      figure: onScale(standing.expected, scoring),
      lines: [`What a typical teacher gets${likeness && ` in ${likeness}`}`],
    },
  ];
}

/** The standing and its interval against what is expected, on a line across the page. */
export function standingLine(standing: Standing | null, { rating }: Scoring): Content {
  if (!standing || standing.expected === null) return null;
  const mark = standingMark(standing);
  const axis = scoreScale(rating);
  return html`<div class="standing-line" aria-hidden="true">${strip(axis, mark)}${axisEnds(axis, rating.kind === 'grade' ? rating.grades : [])}</div>${STANDING_KEY}`;
}

/** `subject` is "Your standing" or "The standing". */
export function comparisonText(subject: string, { comparison, low, high, expected }: Standing): Content {
  if (comparison === null) return 'Too few teachers have scores for any comparison.';
  const isOutside = expected !== null && (expected < (low ?? expected) || expected > (high ?? expected));
  return comparison === 'in line'
    ? html`${subject} is <b>in line with what is expected</b>: chance could explain the difference${isOutside && ', since the expected figure is an estimate too'}.`
    : html`${subject} is <b>${comparison} what is expected</b>, by more than chance would explain.`;
}

/** The comparison with what is expected, and under it any clear change in `period`. */
export function comparisonCell(standing: Standing | null, period: string): Content {
  if (!standing?.comparison) return NONE;
  const { comparison, change } = standing;
  const moved = change && change !== 'steady' && html`<small>${change} ${period}</small>`;
  return html`${comparison === 'in line' ? comparison : html`<b>${comparison}</b>`} ${moved}`;
}
