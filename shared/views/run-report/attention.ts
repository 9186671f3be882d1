import { MAX_UNUSUAL } from '../../analysis/explain/unusual.ts';
import type { Findings } from '../../analysis/findings/findings.ts';
import { counted } from '../../domain/common/counts.ts';
import { fixed, listed, percent } from '../common/format.ts';

/** Grades are called unsteady when noise changes this share of them. */
const UNSTEADY = 0.1;
/** Bands are questioned when this share of the scores falls in the lowest. */
const HARSH = 0.15;
/** As a share of the scale. Smaller falls are left to the section on stability. */
const NOTABLE_FALL = 0.01;
/** The least gain in accuracy that makes a model's grades better than a guess. */
const NOTABLE_ACCURACY = 0.02;
/** Below this, Landis and Koch call agreement no more than fair. */
const LOW_KAPPA = 0.4;

const is = (count: number) => (count === 1 ? 'is' : 'are');

type Check = (findings: Findings) => string | false | null | undefined;

const unfairness: Check = ({ audits }) => {
  const flagged = (wanted: (flag: string) => boolean) =>
    listed(
      audits.filter(({ groups }) => groups.some(({ flag }) => flag && wanted(flag))).map((audit) => audit.attribute),
    );
  const [widened, others] = [flagged((flag) => flag === 'widens'), flagged((flag) => flag !== 'widens')];
  const sentences = [
    widened && `The model widens a gap between groups, by ${widened}.`,
    others && others !== widened && `Results differ by ${others}, by more than chance would explain.`,
  ];
  return sentences.filter(Boolean).join(' ');
};

const drift: Check = ({ summary }) => {
  const names = summary.drift?.indicators.filter(({ drifted }) => drifted).map(({ name }) => name) ?? [];
  return names.length > 0 && `Values have shifted since earlier terms in ${listed(names, 3)}.`;
};

const noBetterThanMean: Check = ({ summary: { estimate } }) =>
  (estimate?.rmse ?? 0) >= (estimate?.indicatorMean?.rmse ?? Infinity) &&
  'The model does no better than the plain mean of the indicators.';

const noBetterThanCommonest: Check = ({ summary: { estimate } }) =>
  (estimate?.accuracy ?? 1) < (estimate?.average.accuracy ?? 0) + NOTABLE_ACCURACY &&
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

const withheld: Check = ({ summary: { counts } }) =>
  counts.withheld > 0 && `${counted(counts.withheld, 'evaluation')} got no score.`;

const disputed: Check = ({ disputed: { length } }) =>
  length > 0 && `${counted(length, 'rating')} ${is(length)} far from what the indicators suggest.`;

const unusual: Check = ({ unusual: { length } }) =>
  length > 0 &&
  `${length === MAX_UNUSUAL ? 'At least ' : ''}${counted(length, 'evaluation')} ${is(length)} so unusual that the model is on unfamiliar ground.`;

const unsteady: Check = ({ behaviour }) => {
  const share = behaviour ? behaviour.changedGrades / behaviour.samples.noise : 0;
  return share >= UNSTEADY && `Slight noise in the indicators changes ${percent(share)} of the grades.`;
};

const reversals: Check = ({ behaviour, scale, digits }) => {
  const worst = behaviour?.reversals[0];
  return (
    worst &&
    worst.largestDrop >= NOTABLE_FALL * (scale.max - scale.min) &&
    `Raising an indicator can lower a score, by ${fixed(worst.largestDrop, digits)} points in the worst case found.`
  );
};

const unaudited: Check = ({ audits }) => audits.length === 0 && 'Fairness between groups was not checked.';

/** Gravest first, each with the section that says more. */
const CHECKS: [check: Check, id: string, label: string][] = [
  [unfairness, 'fairness', 'See the gaps'],
  [drift, 'drift', 'See the drift'],
  [noBetterThanCommonest, 'accuracy', 'See the comparison'],
  [noBetterThanMean, 'accuracy', 'See the comparison'],
  [disagreement, 'data', 'See the data'],
  [harshBands, 'grades', 'See the bands'],
  [withheld, 'data', 'See why'],
  [disputed, 'review', 'See the list'],
  [unusual, 'unusual', 'See the list'],
  [unsteady, 'stability', 'See the test'],
  [reversals, 'stability', 'See which'],
  [unaudited, 'fairness', 'See how'],
];

export function attentionItems(findings: Findings): { text: string; section: { id: string; label: string } }[] {
  return CHECKS.flatMap(([check, id, label]) => {
    const text = check(findings);
    return text ? [{ text, section: { id, label } }] : [];
  });
}
