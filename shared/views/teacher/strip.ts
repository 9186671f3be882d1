import { percentOf } from '../../domain/rating.ts';
import type { Scale } from '../../domain/scale.ts';
import { clamp } from '../../numerics/stats.ts';
import { type Html, html } from '../common/html.ts';

/** Most results crowd the top of a scale, so its lower half is left out when none of the values is there. */
export function upperPart({ min, max }: Scale, values: readonly number[]): Scale {
  const middle = (min + max) / 2;
  return { min: values.some((value) => value < middle) ? min : middle, max };
}

/** A value on a line, drawn without any script. It repeats numbers that stand beside it, so screen readers skip it. */
export function strip(
  scale: Scale,
  own: number,
  { peers = Number.NaN, interval }: { peers?: number; interval?: Scale },
): Html {
  const along = (value: number) => clamp(percentOf(value, scale) || 0, 0, 100);
  const mark = (kind: string, value: number) =>
    !Number.isNaN(value) && html`<i class="${kind}" style="left:${along(value).toFixed(1)}%"></i>`;
  const band =
    interval &&
    html`<i class="interval" style="left:${along(interval.min).toFixed(1)}%;width:${(along(interval.max) - along(interval.min)).toFixed(1)}%"></i>`;
  return html`<div class="strip" aria-hidden="true">${band}${mark('peers', peers)}${mark('own', own)}</div>`;
}
