/** The comparison's tables as rows of text, for the terminal and the page alike. */
import type { Measure } from '../../learning/claims/catalogue.ts';
import type { Finding, TestedClaim, TestedComparison } from '../../learning/claims/verdicts.ts';
import type { Comparison } from '../../learning/compare/compare.ts';
import { fixed, NONE, signed } from '../common/format.ts';

const percentText = (share: number | null) => (share === null ? NONE : `${fixed(100 * share, 1)}%`);
export const pText = (p: number | undefined) => (p === undefined ? '' : p < 0.001 ? '< 0.001' : fixed(p, 3));
/** Four significant digits, never with an exponent for a large number. */
export const errorText = (value: number) => (value >= 1000 ? fixed(value, 0) : value.toPrecision(4));

export const FAMILY_HEADINGS = ['family', 'MSE', 'RMSE', 'MAE', 'accuracy', 'relative', 'seconds', 'p', 'corrected p'];

export function familyRows({ families, tests }: Comparison): string[][] {
  return families.map(({ family, mse, rmse, mae, accuracy, relativeAccuracy, seconds }) => {
    const test = tests.find(({ first, second }) => first === families[0].family && second === family);
    const percents = [accuracy, relativeAccuracy].map(percentText);
    return [
      family,
      ...[mse, rmse, mae].map(errorText),
      ...percents,
      fixed(seconds, 3),
      pText(test?.p),
      pText(test?.correctedP),
    ];
  });
}

export function familiesIntroduction({ splits, ratings }: Comparison): string {
  return `Means over ${splits} splits of ${ratings} ratings. Each tests on a fifth of them, and no teacher is on both sides.`;
}

export function familyNotes({ criterion, families }: Comparison): string[] {
  return [
    'accuracy: grades that are right. relative: one less the mean relative error. seconds: to tune, train and predict.',
    `p: paired t-test of ${criterion === 'mse' ? 'MSE' : 'accuracy'} against ${families[0].family}. ` +
      'The splits overlap, so go by the corrected p (Nadeau and Bengio).',
  ];
}

export function measureName(measure: Measure, { criterion }: Pick<Comparison, 'criterion'>): string {
  return measure.replace('mse', criterion === 'mse' ? 'MSE' : 'Brier score').replace('seconds', 'time');
}

export function valueText(measure: Measure, value: number): string {
  if (measure.endsWith('seconds')) return `${errorText(1000 * value)} ms`;
  return measure.endsWith('mse') ? errorText(value) : percentText(value);
}

/** The claimant against the rival: in points of accuracy, or else as a share or a multiple of the rival's value. */
export function changeText({ measure }: TestedClaim, { claimant, rival, difference }: Finding): string {
  if (measure === 'accuracy') return `${signed(100 * difference, 1)} points`;
  if (rival.value === 0) return NONE;
  const ratio = claimant.value / rival.value;
  return ratio >= 3
    ? `${fixed(ratio, ratio < 10 ? 1 : 0)} times as ${measure.endsWith('seconds') ? 'long' : 'large'}`
    : `${signed(100 * (ratio - 1), 1)}%`;
}

export function claimNotes({ ratings, claimRatings }: TestedComparison): string[] {
  return [
    "Under a paper's conditions, both sides have its budget and inputs. Under today's practice, both are tuned, and may use penalties, Adam and other inputs.",
    '"Probably" marks a difference that only the plain t-test finds at 5%, and "unclear" one that neither test finds.',
    ...(claimRatings < ratings
      ? [`The claims were tested on a random ${claimRatings} of the ratings, the size of the largest paper's data.`]
      : []),
  ];
}
