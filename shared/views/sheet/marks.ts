/** Small drawings in SVG, which need no script. They repeat numbers that stand beside them, so screen readers skip them. */
import { roundNumber } from '../../analysis/explain/precision.ts';
import { percentOf } from '../../domain/rating.ts';
import type { Scale } from '../../domain/scale.ts';
import { clamp } from '../../numerics/stats.ts';
import { plain } from '../common/format.ts';
import { type Content, type Html, html } from '../common/html.ts';

/** A figure, its interval, and the figure that it is compared with. */
export interface Mark {
  value: number | null;
  low?: number | null;
  high?: number | null;
  reference?: number | null;
}

const isKnown = (value: number | null | undefined): value is number => typeof value === 'number';

/** Results crowd the top of a scale, so the part below all the marks is left out, but never more than half. */
export function axisFor({ min, max }: Scale, marks: readonly Mark[]): Scale {
  const lowest = Math.min(...marks.flatMap(({ value, low, reference }) => [value, low, reference].filter(isKnown)));
  const step = roundNumber((max - min) / 5);
  const from = Math.floor(Math.min(lowest, (min + max) / 2) / step) * step;
  return { min: Math.max(min, from), max };
}

const along = (value: number, axis: Scale) => clamp(percentOf(value, axis) || 0, 0, 100);
const at = (share: number) => `${share.toFixed(1)}%`;

/** One mark on a horizontal line. */
export function strip(axis: Scale, { value, low, high, reference }: Mark): Html {
  const x = (position: number) => at(along(position, axis));
  return html`<svg class="strip" aria-hidden="true"><line class="track" x2="100%" y1="50%" y2="50%"/>${[
    isKnown(low) && isKnown(high) && html`<line class="interval" x1="${x(low)}" x2="${x(high)}" y1="50%" y2="50%"/>`,
    isKnown(reference) && html`<line class="reference" x1="${x(reference)}" x2="${x(reference)}" y2="100%"/>`,
    isKnown(value) && html`<circle class="own" cx="${x(value)}" cy="50%" r="5"/>`,
  ]}</svg>`;
}

/** `grades` are the words that the axis counts, worst first. */
export function axisEnds({ min, max }: Scale, grades: readonly string[] = []): Html {
  const end = (value: number, grade?: string) => html`<span>${plain(value)}${grade && ` (${grade})`}</span>`;
  return html`<span class="ends">${end(min, grades[0])}<span class="unseen"> to </span>${end(max, grades.at(-1))}</span>`;
}

/** Says what the dot, the band and the bar stand for. */
export function key(labels: { own: string; interval?: string | false; reference?: string | false }): Html {
  const entries = Object.entries(labels).filter(([, label]) => label);
  return html`<p class="key" aria-hidden="true">${entries.map(([kind, label]) => html`<span><i class="${kind}"></i>${label}</span>`)}</p>`;
}

/** Marks from left to right. No line leads to a mark that is `apart` from the one before. */
export function timeline(axis: Scale, marks: readonly (Mark & { apart?: boolean })[], ends: Content): Html {
  const x = (position: number) => at((100 * (position + 0.5)) / marks.length);
  const y = (value: number) => at(100 - along(value, axis));
  const drawn = marks.map(({ value, low, high, reference, apart }, t) => {
    const before = marks[t - 1]?.value;
    return [
      apart && html`<line class="break" x1="${x(t - 0.5)}" x2="${x(t - 0.5)}" y2="100%"/>`,
      isKnown(low) &&
        isKnown(high) &&
        html`<line class="interval" x1="${x(t)}" x2="${x(t)}" y1="${y(low)}" y2="${y(high)}"/>`,
      isKnown(reference) &&
        html`<line class="reference" x1="${x(t - 0.25)}" x2="${x(t + 0.25)}" y1="${y(reference)}" y2="${y(reference)}"/>`,
      isKnown(value) &&
        isKnown(before) &&
        !apart &&
        html`<line class="link" x1="${x(t - 1)}" x2="${x(t)}" y1="${y(before)}" y2="${y(value)}"/>`,
    ];
  });
  const dots = marks.map(
    ({ value }, t) => isKnown(value) && html`<circle class="own" cx="${x(t)}" cy="${y(value)}" r="3.5"/>`,
  );
  const levels = [axis.max, (axis.min + axis.max) / 2, axis.min];
  const grid = levels.map(
    (level) =>
      html`<line class="track" x2="100%" y1="${y(level)}" y2="${y(level)}"/><text x="-6" y="${y(level)}">${plain(level)}</text>`,
  );
  return html`<div class="timeline" aria-hidden="true"><svg>${grid}${drawn}${dots}</svg>${ends}</div>`;
}
