/** What the opening tells the reader to look at, and which checks could not be made. */
import { beatsCommonestGrade } from '../../analysis/fairness/disputed-ratings.ts';
import { MIN_GROUP } from '../../analysis/fairness/groups.ts';
import type { Findings } from '../../analysis/findings/findings.ts';
import { counted } from '../../domain/common/counts.ts';
import { isCategorical } from '../../domain/rating.ts';
import { fixed, listed, percent } from '../common/format.ts';
import { gapText } from './fairness.ts';

/** Grades are called unsteady when noise changes this share of them. */
const UNSTEADY = 0.1;
/** Bands are questioned when this share of the scores falls in the lowest. */
const HARSH = 0.15;
/** As a share of the scale. Smaller falls are left to the section on stability. */
const NOTABLE_FALL = 0.01;
/** Below this, Landis and Koch call agreement no more than fair. */
const LOW_KAPPA = 0.4;
const GAPS_PER_ATTRIBUTE = 3;

const is = (count: number) => (count === 1 ? 'is' : 'are');

type Sentence = string | false | null | undefined;
type Check = (findings: Findings) => Sentence | Sentence[];

/** A model's faults matter only where it gives some of the scores. */
const ofModel =
  (check: Check): Check =>
  (findings) =>
    findings.observed < findings.scored.length && check(findings);

/** For each attribute: the gaps over all the run's terms, and those of the latest term that has any. */
const unfairness: Check = ({ audits, digits }) =>
  [...Map.groupBy(audits, ({ attribute }) => attribute)].flatMap(([attribute, [all, ...terms]]) => {
    const flaggedTerms = terms.filter(({ flagged }) => flagged.length > 0);
    const earlier =
      flaggedTerms.length > 1 ? ` There are gaps in ${counted(flaggedTerms.length - 1, 'other term')} too.` : '';
    return [all, ...flaggedTerms.slice(-1)].map(({ term, flagged }) => {
      const period = term !== null ? ` in ${term}` : terms.length > 0 ? ', over all terms' : '';
      const gaps = flagged.slice(0, GAPS_PER_ATTRIBUTE).map((gap) => gapText(gap, digits));
      if (flagged.length > gaps.length) gaps.push(`and ${counted(flagged.length - gaps.length, 'more gap')}`);
      return gaps.length > 0 && `By ${attribute}${period}: ${gaps.join('; ')}.${term === null ? '' : earlier}`;
    });
  });

const drift: Check = ({ summary, labelOf }) => {
  const names = summary.drift?.indicators.filter(({ drifted }) => drifted).map(({ name }) => labelOf(name)) ?? [];
  return names.length > 0 && `Values have shifted since earlier terms in ${listed(names, 3)}.`;
};

const noBetterThanMean: Check = ({ summary: { estimate } }) =>
  (estimate?.rmse ?? 0) >= (estimate?.indicatorMean?.rmse ?? Infinity) &&
  'The model does no better than the plain mean of the indicators.';

const noBetterThanCommonest: Check = ({ summary: { estimate } }) =>
  !beatsCommonestGrade(estimate) &&
  'The grades match the ratings about as often as the commonest grade would, or less. Treat each with caution.';

const disagreement: Check = ({ summary: { agreement } }) =>
  agreement &&
  agreement.kappa < LOW_KAPPA &&
  `The experts often disagree with each other (kappa ${fixed(agreement.kappa, 2)}).`;

const harshBands: Check = ({ model, grades, scored, distribution }) => {
  const share = distribution.gradeCounts[grades.length - 1] / scored.length;
  return (
    model.rating.kind === 'number' &&
    share >= HARSH &&
    `${percent(share)} get the lowest grade, “${grades.at(-1)}”. Check that the bands suit your scale.`
  );
};

const withheld: Check = ({ dataQuality, scores, scored }) =>
  dataQuality.withheld.length > 0 && `${counted(scores.length - scored.length, 'evaluation')} got no score.`;

const cautioned: Check = ({ dataQuality }) =>
  dataQuality.cautioned.map(
    ({ caution, count }) => `${counted(count, 'score')} ${count === 1 ? 'carries' : 'carry'} a caution: ${caution}.`,
  );

const disputed: Check = ({ disputed: rows }) =>
  rows &&
  rows.length > 0 &&
  `${counted(rows.length, 'rating')} ${is(rows.length)} far from what the indicators suggest.`;

const unsteady: Check = ({ behaviour }) => {
  const share = behaviour ? (behaviour.changedGrades ?? 0) / behaviour.samples.noise : 0;
  return share >= UNSTEADY && `Slight noise in the indicators changes ${percent(share)} of the grades.`;
};

const reversals: Check = ({ behaviour, scale, digits }) => {
  const worst = behaviour?.reversals[0];
  return (
    worst &&
    worst.largestDrop >= NOTABLE_FALL * (scale.max - scale.min) &&
    `A better indicator can lower a score, by ${fixed(worst.largestDrop, digits)} points in the worst case found.`
  );
};

const unaudited: Check = ({ audits, dataset, model, summary }) => {
  if (dataset.attributes.length === 0)
    return 'Fairness between groups was not checked: the programme names no attribute to audit.';
  if (isCategorical(model.rating))
    return 'Fairness between groups was not checked: categories have no order, so there is no gap to measure.';
  return [...Map.groupBy(audits, ({ attribute }) => attribute)].flatMap(([attribute, [all, ...terms]]) => {
    const tooSmall = `there are not two groups of ${MIN_GROUP} teachers or more`;
    if (all.groups.length < 2) return `Nothing was compared by ${attribute}: ${tooSmall}.`;
    const missed = terms.flatMap(({ term, groups }) => (term !== null && groups.length < 2 ? term : []));
    const has = (measure: 'rating' | 'error') => all.groups.some((group) => group[measure]);
    const isRated = summary.counts.rated > 0 || model.kind === 'learned';
    return [
      missed.length > 0 && `Nothing was compared by ${attribute} within ${listed(missed)}: ${tooSmall}.`,
      isRated &&
        !has('rating') &&
        `The ratings were not checked for bias by ${attribute}: too few teachers in each group have one.`,
      has('rating') &&
        !has('error') &&
        `The ratings by ${attribute} were not checked against the indicators: no model predicts them.`,
    ];
  });
};

const undisputed: Check = ({ disputed: rows, summary }) =>
  rows === null &&
  summary.counts.rated > 0 &&
  'No single rating was checked against its indicators: that needs a model that predicts them well.';

const noDrift: Check = ({ summary, dataset }) =>
  dataset.indicators.length > 0 &&
  !summary.drift?.indicators.length &&
  'Drift was not checked: there is no earlier term to compare with.';

type Checks = [check: Check, id: string, label: string][];

/** Gravest first, each with the section that says more. */
const CHECKS: Checks = [
  [unfairness, 'fairness', 'See the gaps'],
  [drift, 'drift', 'See the drift'],
  [ofModel(noBetterThanCommonest), 'accuracy', 'See the comparison'],
  [ofModel(noBetterThanMean), 'accuracy', 'See the comparison'],
  [disagreement, 'data', 'See the data'],
  [harshBands, 'grades', 'See the bands'],
  [withheld, 'data', 'See why'],
  [cautioned, 'scores', 'See the scores'],
  [disputed, 'review', 'See the list'],
  [ofModel(unsteady), 'stability', 'See the test'],
  [ofModel(reversals), 'stability', 'See which'],
];

const OMISSIONS: Checks = [
  [unaudited, 'fairness', 'See more'],
  [undisputed, '', ''],
  [noDrift, '', ''],
];

export interface Item {
  text: string;
  /** Its id is '' if no section says more. */
  section: { id: string; label: string };
}

function itemsOf(checks: Checks, findings: Findings): Item[] {
  return checks.flatMap(([check, id, label]) =>
    [check(findings)].flat().flatMap((text) => (text ? { text, section: { id, label } } : [])),
  );
}

export const attentionItems = (findings: Findings): Item[] => itemsOf(CHECKS, findings);

export const uncheckedItems = (findings: Findings): Item[] => itemsOf(OMISSIONS, findings);
