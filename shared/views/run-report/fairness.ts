import { NOISE } from '../../analysis/explain/stability.ts';
import type { AttributeAudit, Flag, GroupAudit } from '../../analysis/fairness/audit.ts';
import type { Gap } from '../../analysis/fairness/gaps.ts';
import { MIN_GROUP } from '../../analysis/fairness/groups.ts';
import type { Behaviour } from '../../analysis/findings/behaviour.ts';
import type { Findings } from '../../analysis/findings/findings.ts';
import { counted, whole } from '../../domain/common/counts.ts';
import { type ChartData, SERIES_COLOURS } from '../common/chart-data.ts';
import { fixed, listed, NONE, percent, signed } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { bullets, chart, folded, legend, type Section, table } from '../common/parts.ts';

const MEASURES = [
  { field: 'rating', name: 'Gap in ratings', series: 2 },
  { field: 'score', name: 'Gap in scores', series: 0 },
  { field: 'error', name: 'Gap that the model adds to the ratings', series: 1 },
] as const;

/** Two groups mirror each other, so a flag on both is told once, of the group that is marked down. */
function flaggedGroups(groups: readonly GroupAudit[]): GroupAudit[] {
  const flagged = groups.filter(({ flag }) => flag);
  if (groups.length > 2 || flagged.length < 2 || flagged[0].flag !== flagged[1].flag) return flagged;
  return flagged.filter(({ flag, score, error }) =>
    flag === 'ratings' ? (error?.gap ?? 0) > 0 : ((flag === 'widens' ? error : score)?.gap ?? 0) < 0,
  );
}

function flagText({ score, rating, error, errorSize }: GroupAudit, flag: Flag, digits: number): string {
  const size = (gap = 0) => {
    const points = fixed(Math.abs(gap), digits);
    return Number(points) === 0 ? 'no different' : `${points} ${gap < 0 ? 'lower' : 'higher'}`;
  };
  const gaps = `Compared with the others, their ratings are ${size(rating?.gap)}, and the model’s predictions are ${size((rating?.gap ?? 0) + (error?.gap ?? 0))}.`;
  return {
    widens: `the model widens the gap. ${gaps} An indicator may be standing in for this attribute.`,
    ratings: `the ratings have a gap that the model does not find in the indicators. ${gaps} Check the ratings for bias.`,
    accuracy: `the model is less accurate here. It misses by ${fixed(errorSize?.gap, digits)} more than for the others.`,
    scores: `scores are ${size(score?.gap)} than the others’. The gap is in the indicators, and may be real or come from bias in them.`,
  }[flag];
}

function gapsChart({ attribute, groups }: AttributeAudit): Content {
  const rows: ChartData['gaps'] = [];
  for (const audit of groups) {
    for (const { field, series } of MEASURES) {
      const gap = audit[field];
      if (gap) rows.push({ label: audit.group, series, ...gap });
    }
  }
  const drawn = MEASURES.filter(({ series }) => rows.some((row) => row.series === series));
  return chart('gaps', rows, {
    title: `Gaps by ${attribute}.`,
    note: 'Each group against the others. Where a line crosses zero, chance could explain the gap.',
    key: legend(drawn.map(({ name, series }) => [name, SERIES_COLOURS[series]])),
  });
}

function attributePart(audit: AttributeAudit, digits: number): Content {
  const { attribute, groups, suppressed } = audit;
  const hidden = suppressed > 0 && `Left out: ${counted(suppressed, 'group')} with fewer than ${MIN_GROUP} teachers.`;
  if (groups.length < 2) {
    return html`<h3>By ${attribute}</h3><p>There are not two groups large enough to compare. ${hidden}</p>`;
  }
  const cell = (gap: Gap | null) =>
    gap
      ? html`${signed(gap.gap, digits)} <span class="muted">(${signed(gap.low, digits)} to ${signed(gap.high, digits)})</span>`
      : NONE;
  const flags = flaggedGroups(groups).flatMap((group) =>
    group.flag ? html`<b class="flag">${group.group}:</b> ${flagText(group, group.flag, digits)}` : [],
  );
  return html`<h3>By ${attribute}</h3>
${bullets(flags) || html`<p>No gap is larger than chance could explain. A gap as large as the lines below allow may still exist.</p>`}
${gapsChart(audit)}
${hidden && html`<p class="muted">${hidden}</p>`}
${folded(
  `The gaps by ${attribute} in numbers`,
  html`<p class="muted">Error is the prediction less the rating, so a negative gap means that the model marks the group down. A dash means too few rated teachers.</p>${table(
    `Gaps by ${attribute}`,
    ['Group', '#Teachers', '#Score gap', '#Rating gap', '#Error gap', '#Gap in size of error'],
    groups.map((row) => [
      row.group,
      whole(row.teachers),
      ...[row.score, row.rating, row.error, row.errorSize].map(cell),
    ]),
  )}`,
)}`;
}

function reversalsPart({ model, digits }: Findings, { reversals, samples }: Behaviour): Content {
  if (model.kind === 'learned' && model.monotone) {
    return html`<p><b>A better indicator cannot lower a score.</b> The programme admits only monotone models.</p>`;
  }
  const trial = `Each indicator was changed on its own in ${counted(samples.shuffle, 'evaluation')}`;
  if (reversals.length === 0) {
    return html`<p>${trial}, and <b>a better value never lowered the score.</b>${model.kind === 'learned' && html` Only <code>monotone: true</code> in the programme’s search settings guarantees this.`}</p>`;
  }
  const names = reversals.map(({ column }) => model.indicators[column]);
  return html`<p><b>Raising an indicator can lower a score.</b> ${trial}. It happened with ${listed(names, 3)}, and the largest fall was ${fixed(reversals[0].largestDrop, digits)} points. That is right for an indicator where less is better. To rule it out elsewhere, set <code>monotone: true</code> in the programme’s search settings.</p>
${folded(
  'Where a better value lowered the score',
  table(
    'Reversals',
    ['Indicator', '#Changes tried', '#Went the wrong way', '#Largest fall'],
    reversals.map(({ pairs, reversed, largestDrop }, r) => [names[r], pairs, reversed, fixed(largestDrop, digits)]),
  ),
)}`;
}

function stabilityPart(findings: Findings, behaviour: Behaviour): Content {
  const { changedGrades, samples } = behaviour;
  return html`<h3 id="stability">Stability</h3>
<p>With random noise of ${percent(NOISE)} of the scale on every indicator, <b>${percent(changedGrades / samples.noise)} of the grades change</b> (${whole(changedGrades)} of the ${whole(samples.noise)} tried).</p>
${reversalsPart(findings, behaviour)}`;
}

export function fairnessSection(findings: Findings): Section {
  const { audits, behaviour, digits } = findings;
  const introduction =
    audits.length > 0
      ? html`<p>These attributes are audited, and are never inputs to the model. Each teacher counts once in a group. The intervals are wide enough that fair data raises a flag in at most one report in a hundred.</p>`
      : html`<p><b>No groups were compared,</b> so this report cannot say whether the scores are fair to them. To audit attributes such as gender or rank, list them under <code>columns.audit</code> in the programme file.</p>`;
  const body = html`${introduction}${audits.map((audit) => attributePart(audit, digits))}${behaviour && stabilityPart(findings, behaviour)}`;
  return { id: 'fairness', title: 'Fairness', body };
}
