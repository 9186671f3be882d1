import type { Behaviour } from '../../analysis/findings/behaviour.ts';
import type { Findings } from '../../analysis/findings/findings.ts';
import { counted, whole } from '../../domain/common/counts.ts';
import { curvePoint, SERIES_COLOURS } from '../common/chart-data.ts';
import { fixed, listed, percent } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { chart, folded, type Section, table } from '../common/parts.ts';
import { rulesPart } from './rules.ts';

const BARS = 12;

function dependenceChart({ model }: Findings, { dependence }: Behaviour): Content {
  const curves = dependence.map(({ column, points }) => ({
    title: model.indicators[column],
    lines: [{ colour: SERIES_COLOURS[0], points: points.map(({ value, score }) => curvePoint(value, score)) }],
  }));
  const note = 'The average score if everyone had the value shown, with their other indicators unchanged.';
  return chart('curves', { measure: 'Score', curves }, { title: 'Partial dependence.', note });
}

export function importanceSection(findings: Findings): Section | null {
  const { behaviour, model, scored, digits } = findings;
  if (!behaviour) return null;
  const { importance, samples, rules } = behaviour;
  const heading = { id: 'importance', title: 'What drives the scores' };
  const leading = importance.filter(({ shap }) => shap > 0).slice(0, BARS);
  if (leading.length === 0)
    return { ...heading, body: html`<p>No indicator moved any of the scores that were tried.</p>` };
  const rows = leading.map(({ column, shap }) => ({ label: model.indicators[column], value: shap }));
  const note = `How far each indicator moves a score, up or down, from that of a typical evaluation.${rows.length < importance.length ? ` The first ${rows.length} of ${importance.length} are drawn.` : ''}`;
  const body = html`<p>The scores move most with ${listed(rows.slice(0, 3).map(({ label }) => label))}. This describes the model, not what causes good work, and indicators that go together share the credit.</p>
${chart('bars', { measure: 'Mean absolute SHAP value, in points', rows }, { title: 'Importance.', note })}
${folded(
  'Every indicator in numbers',
  html`<p class="muted">“Raises the score” is the share of evaluations to which the indicator adds. Permutation importance is how far scores move (root mean square) when it is shuffled between evaluations.</p>${table(
    'Importance',
    ['Indicator', '#Mean absolute SHAP', '#Raises the score', '#Permutation importance'],
    importance.map(({ column, shap, positive, permutation }) => [
      model.indicators[column],
      fixed(shap, digits + 1),
      percent(positive),
      fixed(permutation, digits + 1),
    ]),
  )}`,
)}
${dependenceChart(findings, behaviour)}
<p class="muted">Estimated from samples of the ${counted(scored.length, 'scored evaluation')}, spread evenly from the lowest score to the highest: ${whole(samples.shap)} for SHAP, ${whole(samples.shuffle)} for permutation importance and ${whole(samples.dependence)} for partial dependence. Indicators of similar importance could change places in another sample.</p>
${rules && rulesPart(findings, rules)}`;
  return { ...heading, body };
}
