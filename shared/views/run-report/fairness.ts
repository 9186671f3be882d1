import { type Flag, type FlaggedGap, type GroupAudit, reversed } from '../../analysis/fairness/audit.ts';
import type { Gap } from '../../analysis/fairness/gaps.ts';
import { MIN_GROUP } from '../../analysis/fairness/groups.ts';
import type { Findings } from '../../analysis/findings/findings.ts';
import { counted, whole } from '../../domain/common/counts.ts';
import type { ChartData } from '../common/chart-data.ts';
import { fixed, NONE, sentence, signed } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { bullets, chart, folded, type Section, table } from '../common/parts.ts';
import { stabilityPart } from './stability.ts';

type Audit = Findings['audits'][number];

/** A flagged gap as a clause, with its group, direction and size. */
export function gapText({ group, against, flag, gap: { gap } }: FlaggedGap, digits: number): string {
  const size = `${fixed(Math.abs(gap), digits)} points`;
  const [side, others] = [gap < 0 ? 'lower' : 'higher', against === null ? 'the other groups' : `“${against}”`];
  return {
    widens: `the model scores “${group}” ${size} ${side} than ${others}, allowing for their ratings`,
    ratings: `ratings for “${group}” are ${size} ${side} than for ${others}, allowing for their indicators`,
    accuracy: `the model misses by ${size} more for “${group}” than for ${others}`,
    scores: `scores for “${group}” are ${size} ${side} than for ${others}`,
    rated: `ratings for “${group}” are ${size} ${side} than for ${others}`,
  }[flag];
}

const NEXT_STEPS: Record<Flag, string> = {
  widens: 'An indicator may be standing in for this attribute, or the ratings may be biased the other way.',
  ratings: 'Check the ratings for bias.',
  accuracy: 'The group may have too few ratings, or indicators that suit it badly.',
  scores: 'The gap may be real, or come from bias in the answers behind the scores.',
  rated: 'The gap may be real, or come from bias in the ratings.',
};

/** Each flagged gap is drawn with the sign and the size that its sentence gives. */
function gapsChart({ attribute, term, groups, flagged }: Audit, { observed, scored }: Findings): Content {
  const raised = (flag: Flag) => flagged.some((own) => own.flag === flag);
  const measures: [Flag, string, (group: GroupAudit) => Gap | null][] = [
    ['scores', 'scores', ({ score }) => score],
    ['rated', 'ratings', ({ rating }) => (observed < scored.length / 2 || raised('rated') ? rating : null)],
    [
      'ratings',
      'ratings, allowing for indicators',
      ({ error }) => (raised('ratings') || !raised('widens') ? reversed(error) : null),
    ],
    ['widens', 'scores, allowing for ratings', ({ error }) => (raised('widens') ? error : null)],
    ['accuracy', 'size of the model’s miss', ({ errorSize }) => (raised('accuracy') ? errorSize : null)],
  ];
  // Of two groups, the second would only mirror the first.
  const drawn =
    groups.length > 2
      ? groups
      : groups.filter(({ group }) => (flagged.length > 0 ? flagged : [groups[0]]).some((own) => own.group === group));
  const rows = drawn.flatMap((group) =>
    measures.flatMap(([flag, name, gapOf]): ChartData['intervals']['rows'] => {
      const gap = gapOf(group);
      const isFlagged = flagged.some((own) => own.group === group.group && own.flag === flag);
      return gap
        ? [{ label: `${group.group}: ${name}`, value: gap.gap, low: gap.low, high: gap.high, flagged: isFlagged }]
        : [];
    }),
  );
  const precision =
    raised('ratings') || raised('widens')
      ? ' Allowing for real differences between teachers makes a line shorter, and so can show a gap that the plain one cannot.'
      : '';
  return chart(
    'intervals',
    { measure: 'Gap, in points', zero: true, rows },
    {
      title: `Gaps by ${attribute}${term === null ? '' : ` in ${term}`}.`,
      note: `Each is against the other ${groups.length > 2 ? 'groups' : 'group'}. Where a line crosses zero, chance could explain the gap.${flagged.length > 0 ? ' Flagged gaps are orange.' : ''}${precision}`,
    },
  );
}

function gapsTable(attribute: string, periods: Audit[], digits: number): Content {
  const cell = (gap: Gap | null) =>
    gap
      ? html`${signed(gap.gap, digits)} <span class="muted">(${signed(gap.low, digits)} to ${signed(gap.high, digits)})</span>`
      : NONE;
  const several = periods.length > 1;
  return folded(
    `The gaps by ${attribute} in numbers`,
    html`<p class="muted">Error is the prediction less the rating. A dash means that the gap could not be measured.</p>${table(
      `Gaps by ${attribute}`,
      [
        ...(several ? ['Term'] : []),
        'Group',
        '#Teachers',
        '#Score gap',
        '#Rating gap',
        '#Error gap',
        '#Gap in size of error',
      ],
      periods.flatMap(({ term, groups }) =>
        groups.map((row) => [
          ...(several ? [term ?? 'All'] : []),
          row.group,
          whole(row.teachers),
          ...[row.score, row.rating, row.error, row.errorSize].map(cell),
        ]),
      ),
    )}`,
  );
}

/** The first of `periods` covers all the run's terms. */
function attributePart(attribute: string, periods: Audit[], findings: Findings): Content {
  const [all, ...terms] = periods;
  const hidden =
    all.suppressed > 0 && `Left out: ${counted(all.suppressed, 'group')} with fewer than ${MIN_GROUP} teachers.`;
  if (all.groups.length < 2) {
    return html`<h3>By ${attribute}</h3><p><b>Nothing was compared:</b> there are not two groups large enough. ${hidden}</p>`;
  }
  const flagsOf = ({ term, flagged }: Audit) =>
    flagged.map(
      (gap) =>
        html`${terms.length > 0 && `${term ?? 'All terms'}: `}<b class="flag">${sentence(gapText(gap, findings.digits))}</b> ${NEXT_STEPS[gap.flag]}`,
    );
  const flaggedTerms = terms.filter(({ flagged }) => flagged.length > 0);
  const [drawn, earlier] = [[all, ...flaggedTerms.slice(-1)], flaggedTerms.slice(0, -1)];
  const earlierRows = earlier.flatMap(({ term, flagged }) =>
    flagged.map((gap) => [term, sentence(gapText(gap, findings.digits))]),
  );
  return html`<h3>By ${attribute}</h3>
${bullets(drawn.flatMap(flagsOf)) || html`<p>No gap is larger than chance could explain. A gap as large as the lines below allow may still exist.</p>`}
${drawn.map((audit) => gapsChart(audit, findings))}
${earlier.length > 0 && folded(`The gaps in ${counted(earlier.length, 'other term')}`, table(`Other terms’ gaps by ${attribute}`, ['Term', 'Gap'], earlierRows))}
${hidden && html`<p class="muted">${hidden}</p>`}
${gapsTable(attribute, periods, findings.digits)}`;
}

export function fairnessSection(findings: Findings): Section {
  const { audits, dataset } = findings;
  const why =
    dataset.attributes.length > 0
      ? 'Categories have no order, so there is no gap to measure.'
      : html`To audit attributes such as gender, rank or class size, list their columns under <code>columns.audit</code> in the programme file.`;
  const introduction =
    audits.length > 0
      ? html`<p>These attributes are audited, and are never inputs to the model. Each teacher counts once in a group. The intervals are wide enough that fair data raises a flag in at most one report in a hundred.</p>`
      : html`<p><b>No groups were compared,</b> so this report cannot say whether the scores are fair to them. ${why}</p>`;
  const parts = [...Map.groupBy(audits, ({ attribute }) => attribute)].map(([attribute, periods]) =>
    attributePart(attribute, periods, findings),
  );
  return { id: 'fairness', title: 'Fairness', body: [introduction, parts, stabilityPart(findings)] };
}
