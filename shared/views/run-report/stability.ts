import { NOISE } from '../../analysis/explain/stability.ts';
import type { Behaviour } from '../../analysis/findings/behaviour.ts';
import type { Findings } from '../../analysis/findings/findings.ts';
import { counted, whole } from '../../domain/common/counts.ts';
import { fixed, listed, percent } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { folded, table } from '../common/parts.ts';

function reversalsPart({ model, profiles, digits }: Findings, { reversals, samples }: Behaviour): Content {
  if (model.kind !== 'learned' || model.monotone) {
    return html`<p><b>A better indicator cannot lower a score.</b> That holds for every indicator that has a better and a worse end.</p>`;
  }
  const trial = `Each indicator was changed on its own in ${counted(samples.shuffle, 'evaluation')}`;
  const remedy = html`Only <code>monotone: true</code> in the programme’s search settings rules that out.`;
  if (reversals.length === 0)
    return html`<p>${trial}, and <b>a better value never lowered the score.</b> It still could. ${remedy}</p>`;
  const names = reversals.map(({ column }) => profiles[column].label);
  return html`<p><b>A better indicator can lower a score.</b> ${trial}. It happened with ${listed(names, 3)}, and the largest fall was ${fixed(reversals[0].largestDrop, digits)} points. ${remedy}</p>
${folded(
  'Where a better value lowered the score',
  table(
    'Reversals',
    ['Indicator', '#Changes tried', '#Went the wrong way', '#Largest fall'],
    reversals.map(({ pairs, reversed, largestDrop }, r) => [names[r], pairs, reversed, fixed(largestDrop, digits)]),
  ),
)}`;
}

/** Left out where the students gave every score, since the indicators then move none. */
export function stabilityPart(findings: Findings): Content {
  const { behaviour, observed, scored } = findings;
  if (!behaviour || observed === scored.length) return null;
  const { changedGrades, samples } = behaviour;
  const noise =
    changedGrades !== null &&
    html`<p>With random noise of ${percent(NOISE)} of the scale on every indicator, <b>${percent(changedGrades / samples.noise)} of the grades change</b> (${whole(changedGrades)} of the ${whole(samples.noise)} tried).</p>`;
  return html`<h3 id="stability">Stability</h3>${noise}${reversalsPart(findings, behaviour)}`;
}
