/** What the five papers claim, and under which conditions. */
import { FULL_SEARCH } from '../estimators/network/searched.ts';
import {
  ANFIS,
  ANFIS_BP,
  basicFnn,
  type Contender,
  GA_SVM,
  K_MEANS,
  modernized,
  NFIS,
  PLAIN_BP,
  searchedBp,
  sizedFnn,
  TS_BP,
  TS_FUZZY,
  tuned,
  untuned,
} from './contenders.ts';

export type Paper = 'ANFIS' | 'T-S fuzzy network' | 'FNN' | 'GA-SVM' | 'HMIPSO-BP';

/** `mse` is the Brier score for grade words. `relative error` gives way to it where it is undefined. */
export type Measure = 'mse' | 'relative error' | 'accuracy' | 'training mse' | 'training seconds' | 'testing seconds';

export interface Claim {
  paper: Paper;
  statement: string;
  /** The paper's own figure, where its text gives one. */
  reported: string;
  measure: Measure;
  /** The two sides as the paper had them, and as they would be tuned today. */
  underPaper: Pair;
  today: Pair;
}

interface Pair {
  claimant: Contender;
  rival: Contender;
}

type Entry = [statement: string, reported: string, measure: Measure, rival: Contender, modernRival?: Contender];

function claimsOf(paper: Paper, claimant: Contender, modern: Contender, entries: Entry[]): Claim[] {
  return entries.map(([statement, reported, measure, rival, modernRival = tuned(rival.family)]) => ({
    paper,
    statement,
    reported,
    measure,
    underPaper: { claimant, rival },
    // A larger grid would only make the claimant slower.
    today: { claimant: measure.endsWith('seconds') ? claimant : modern, rival: modernRival },
  }));
}

const modernBp = (family: string) => modernized(searchedBp(family), FULL_SEARCH);
const RULE_COUNTS = [5, 10, 20, 37];

export const CLAIMS: readonly Claim[] = [
  ...claimsOf('ANFIS', ANFIS, modernized(ANFIS), [
    ['ANFIS errs less than BP', 'MSE −4.97%', 'mse', ANFIS_BP],
    ['ANFIS errs less than an SVM', 'MSE −1.58%', 'mse', untuned('svm', 'factors')],
    ['ANFIS errs less than NFIS', 'MSE −0.97%', 'mse', NFIS, modernized(NFIS)],
    ['ANFIS errs less than a random forest', '', 'mse', untuned('random-forest', 'factors')],
    ['ANFIS errs less than XGBoost', '', 'mse', untuned('boosting', 'factors')],
  ]),
  ...claimsOf('T-S fuzzy network', TS_FUZZY, modernized(TS_FUZZY, { rules: 45 }), [
    ['T-S errs less than BP', '1.85% against 6.32%', 'relative error', TS_BP],
    ['T-S is more accurate than naive Bayes', '+28.6 points', 'accuracy', untuned('naive-bayes')],
  ]),
  ...claimsOf('FNN', sizedFnn(500), modernized(sizedFnn(500)), [
    [
      'An FNN sized by S(L) errs less than the basic FNN',
      '15.8%',
      'relative error',
      basicFnn(500),
      tuned('fnn', { rules: RULE_COUNTS }),
    ],
  ]),
  ...claimsOf('FNN', sizedFnn(50), tuned('fnn', { epochs: [50] }), [
    [
      'An FNN sized by S(L) converges sooner',
      '',
      'training mse',
      basicFnn(50),
      tuned('fnn', { rules: RULE_COUNTS, epochs: [50] }),
    ],
  ]),
  ...claimsOf('GA-SVM', GA_SVM, modernized(GA_SVM), [
    ['GA-SVM is more accurate than an SVM', '+8.69 points on iris', 'accuracy', untuned('svm')],
    ['GA-SVM is more accurate than naive Bayes', '', 'accuracy', untuned('naive-bayes')],
    ['GA-SVM is more accurate than nearest neighbours', '', 'accuracy', untuned('knn')],
    ['GA-SVM is more accurate than a decision tree', '', 'accuracy', untuned('decision-tree')],
    ['GA-SVM trains faster than an SVM', '−16.63%', 'training seconds', untuned('svm')],
    ['GA-SVM predicts faster than an SVM', '−26.62%', 'testing seconds', untuned('svm')],
  ]),
  ...claimsOf('HMIPSO-BP', searchedBp('hmipso-bp'), modernBp('hmipso-bp'), [
    ['HMIPSO-BP errs less than BP', 'MSE −27.8%', 'mse', PLAIN_BP],
    ['HMIPSO-BP errs less than PSO-BP', 'MSE −12.1%', 'mse', searchedBp('pso-bp'), modernBp('pso-bp')],
    ['HMIPSO-BP errs less than GA-BP', '', 'mse', searchedBp('ga-bp'), modernBp('ga-bp')],
    ['HMIPSO-BP errs less than GWO-BP', '', 'mse', searchedBp('gwo-bp'), modernBp('gwo-bp')],
    ['HMIPSO-BP errs less than k-means', '', 'mse', K_MEANS],
    ['HMIPSO-BP trains faster than BP', '', 'training seconds', PLAIN_BP],
    ['HMIPSO-BP trains faster than PSO-BP', '', 'training seconds', searchedBp('pso-bp')],
  ]),
];
