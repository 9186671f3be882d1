import type { Findings } from '../../analysis/findings/findings.ts';
import { counted } from '../../domain/common/counts.ts';
import { listed } from '../common/format.ts';
import { html } from '../common/html.ts';
import { chart, type Section } from '../common/parts.ts';

const BARS = 12;

export function driftSection({ summary: { drift, terms }, labelOf }: Findings): Section | null {
  const heading = { id: 'drift', title: 'Drift' };
  if (!drift?.indicators.length) return null;
  const ranked = drift.indicators.toSorted(
    (a, b) => Number(b.drifted) - Number(a.drifted) || Math.abs(b.shift) - Math.abs(a.shift),
  );
  const names = ranked.filter(({ drifted }) => drifted).map(({ name }) => labelOf(name));
  const rows = ranked.slice(0, BARS).map(({ name, shift, drifted }) => ({
    label: drifted ? `${labelOf(name)} (drifted)` : labelOf(name),
    value: shift,
    flagged: drifted,
  }));
  const reach = Math.max(1, ...rows.map(({ value }) => Math.abs(value)));
  const verdict =
    names.length > 0
      ? html`<b class="flag">Values have shifted in ${listed(names)}.</b> Check whether the questions, their scale or the people answering have changed. If so, the model needs new ratings.`
      : 'No indicator has shifted enough to matter.';
  const body = html`<p>The indicators of ${terms.at(-1)} were compared with those of ${counted(drift.reference, 'evaluation')} from other terms. ${verdict}</p>
${chart('bars', { measure: 'Change in the mean, in standard deviations', domain: { min: -reach, max: reach }, rows }, { title: 'Largest shifts.', note: 'About half a standard deviation is enough to matter.' })}`;
  return { ...heading, body };
}
