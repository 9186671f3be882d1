import type { Importance } from '../../analysis/explain/importance.ts';
import type { Behaviour } from '../../analysis/findings/behaviour.ts';
import type { Findings } from '../../analysis/findings/findings.ts';
import { counted, whole } from '../../domain/common/counts.ts';
import { curvePoint, SERIES_COLOURS } from '../common/chart-data.ts';
import { fixed, listed, percent } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { chart, folded, type Section, table } from '../common/parts.ts';
import { rulesPart } from './rules.ts';

const BARS = 12;
const LEADERS = 3;

function dependenceChart({ profiles }: Findings, { dependence }: Behaviour): Content {
  const curves = dependence.map(({ column, points }) => ({
    title: profiles[column].label,
    lines: [{ colour: SERIES_COLOURS[0], points: points.map(({ value, score }) => curvePoint(value, score)) }],
  }));
  const note = 'The average score if everyone had the value shown, with their other indicators unchanged.';
  return chart('curves', { measure: 'Score', curves }, { title: 'Partial dependence.', note });
}

/** The indicators of the first ranks, with those that share one named together. */
function leadersText(leading: readonly Importance[], labels: readonly string[]): string {
  const ranks = [...Map.groupBy(leading, ({ rank }) => rank)].filter(([rank]) => rank <= LEADERS);
  const named = ranks.map(
    ([, tied]) => listed(tied.map(({ column }) => labels[column])) + (tied.length > 1 ? ' (tied)' : ''),
  );
  return named.join('; then ');
}

export function importanceSection(findings: Findings): Section | null {
  const { behaviour, profiles, scored, observed, digits } = findings;
  if (!behaviour) return null;
  const { importance, moving, samples, rules } = behaviour;
  const isObserved = observed > scored.length / 2;
  // Weights that nobody learned say nothing about the students' own ratings, nor about a single indicator.
  if (findings.model.kind !== 'learned' && (isObserved || profiles.length === 1)) return null;
  const heading = { id: 'importance', title: isObserved ? 'What goes with the ratings' : 'What drives the scores' };
  const labels = profiles.map(({ label }) => label);
  if (moving.length === 0)
    return { ...heading, body: html`<p>No indicator moved any of the scores that were tried.</p>` };
  const rankText = (rank: number) =>
    `${importance.filter((other) => other.rank === rank).length > 1 ? '=' : ''}${rank}`;
  const rows = moving
    .slice(0, BARS)
    .map(({ column, rank, shap }) => ({ label: `${labels[column]} (${rankText(rank)})`, value: shap }));
  const note = `How far each indicator moves a score, up or down, from that of a typical evaluation. Its rank is in brackets; = marks a tie, where the sample cannot tell them apart.${rows.length < importance.length ? ` The first ${rows.length} of ${importance.length} are drawn.` : ''}`;
  const body = html`<p>The ${isObserved ? 'predicted ratings' : 'scores'} move most with ${leadersText(moving, labels)}. This describes the model, not what causes good work, and indicators that go together share the credit.</p>
${chart('bars', { measure: 'Mean absolute SHAP value, in points', rows }, { title: 'Importance.', note })}
${folded(
  'Every indicator in numbers',
  html`<p class="muted">“Raises the score” is the share of evaluations to which the indicator adds. Permutation importance is how far scores move (root mean square) when it is shuffled between evaluations.</p>${table(
    'Importance',
    ['Indicator', '#Rank', '#Mean absolute SHAP', '#Raises the score', '#Permutation importance'],
    importance.map(({ column, rank, shap, positive, permutation }) => [
      labels[column],
      rankText(rank),
      fixed(shap, digits + 1),
      percent(positive),
      fixed(permutation, digits + 1),
    ]),
  )}`,
)}
${dependenceChart(findings, behaviour)}
<p class="muted">Estimated from samples of the ${counted(scored.length, 'scored evaluation')}, spread evenly from the lowest score to the highest: ${whole(samples.shap)} for SHAP, ${whole(samples.shuffle)} for permutation importance and ${whole(samples.dependence)} for partial dependence.</p>
${rules && rulesPart(findings, rules)}`;
  return { ...heading, body };
}
