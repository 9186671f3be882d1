import type { Findings } from '../../analysis/findings/findings.ts';
import { counted } from '../../domain/common/counts.ts';
import type { FactorAnalysis } from '../../learning/factors/analyze.ts';
import { sum } from '../../numerics/stats.ts';
import { fixed, listed, percent } from '../common/format.ts';
import { type Html, html } from '../common/html.ts';
import { bullets, chart, facts, folded, type Section, table } from '../common/parts.ts';

const FACTORS_SHOWN = 8;
const EIGENVALUES_SHOWN = 30;
const FAINT = 0.3;

const pValue = (p: number) => (p < 0.001 ? 'p < 0.001' : `p = ${fixed(p, 3)}`);

function loadingCell(loading: number): Html {
  const size = Math.abs(loading);
  if (size < FAINT) return html`<span class="loading muted">${fixed(loading, 2)}</span>`;
  const colour = `hsl(${loading > 0 ? 208 : 24} 65% ${Math.round(106 - 36 * size)}%)`;
  return html`<span class="loading" style="background:${colour}">${fixed(loading, 2)}</span>`;
}

function loadingsTable(analysis: FactorAnalysis, order: number[], labelOf: Findings['labelOf']): Html {
  const { indicators, loadings, communalities, retained, spearman, varianceShares } = analysis;
  const correlations = new Map(spearman.map(({ indicator, rho }) => [indicator, rho]));
  const rated = correlations.size > 0;
  const factors = varianceShares.slice(0, FACTORS_SHOWN).map((_, f) => `#Factor ${f + 1}`);
  return table(
    'Loadings',
    ['Indicator', ...factors, '#Communality', ...(rated ? ['#Rank correlation with rating'] : []), 'Retained'],
    order.map((j) => [
      labelOf(indicators[j]),
      ...loadings[j].slice(0, FACTORS_SHOWN).map(loadingCell),
      fixed(communalities[j], 2),
      ...(rated ? [fixed(correlations.get(indicators[j]), 2)] : []),
      retained.includes(indicators[j]) ? 'yes' : 'no',
    ]),
  );
}

export function factorsSection({
  summary: { factors: analysis },
  factorMembers: members,
  labelOf,
}: Findings): Section | null {
  if (!analysis) return null;
  const { indicators, factors, varianceShares, kmo, bartlett, alpha, eigenvalues, notes } = analysis;
  const themes = members.slice(0, FACTORS_SHOWN).map((own, f) => [
    f + 1,
    percent(varianceShares[f]),
    listed(
      own.map((j) => labelOf(indicators[j])),
      3,
    ),
  ]);
  const body = html`<p>Indicators that rise and fall together form a factor. These ${counted(indicators.length, 'indicator')} come down to ${counted(factors, 'factor')}, which ${factors === 1 ? 'holds' : 'hold'} ${percent(sum(varianceShares))} of their variation.${factors > FACTORS_SHOWN && ` The first ${FACTORS_SHOWN} are shown.`}</p>
<div class="columns">
<div>${chart('scree', eigenvalues.slice(0, EIGENVALUES_SHOWN), { title: 'Scree plot.', note: 'Components above the dashed line become factors.' })}
${facts([
  kmo !== null && ['KMO', `${fixed(kmo, 2)} (0.5 or more suits this analysis)`],
  bartlett && ["Bartlett's test", pValue(bartlett.p)],
  alpha !== null && ["Cronbach's alpha", `${fixed(alpha, 2)} (0.7 or more is consistent)`],
])}</div>
${table('Factors', ['Factor', '#Share', 'Main indicators'], themes)}
</div>
${bullets(notes)}
${folded('Loadings: how closely each indicator follows each factor', loadingsTable(analysis, members.flat(), labelOf))}`;
  return { id: 'factors', title: 'Factors', body };
}
