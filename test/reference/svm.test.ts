import { expect, test } from 'vitest';
import { standardize } from '../../shared/learning/estimators/standardize.ts';
import { discriminant } from '../../shared/learning/families/discriminant.ts';
import { knn } from '../../shared/learning/families/knn.ts';
import { naiveBayes } from '../../shared/learning/families/naive-bayes.ts';
import { svm } from '../../shared/learning/families/svm.ts';
import { expand } from '../../shared/numerics/kernels/points.ts';
import { columnOf } from '../../shared/numerics/matrix.ts';
import { counterparts } from '../support/counterpart.ts';
import { decisions, fitOne, largestGap, survey } from '../support/survey.ts';

const INPUTS = 7;
const TOLERANCE = 1e-4;
const table = (rows, classes, levels = 0) => survey({ rows, inputs: INPUTS, classes, levels });
const unseen = survey({ rows: 300, inputs: INPUTS, seed: 2 }).x;
const job = (model, examples, settings, method = 'predict') => ({
  model,
  examples,
  settings,
  method,
  unseen,
  standardize: true,
});

const fitBoth = (examples, { C, gamma, epsilon }) => ({
  ours: fitOne(svm, examples, { C, gamma, epsilon: epsilon ?? 0, tolerance: TOLERANCE, folds: 1, rows: 100_000 }),
  settings: { C, gamma: gamma / INPUTS, epsilon, tol: TOLERANCE },
});

test.each([
  [300, 0, { C: 1, gamma: 1, epsilon: 0.1 }],
  [300, 0, { C: 100, gamma: 0.1, epsilon: 0.02 }],
  [300, 0, { C: 0.01, gamma: 5, epsilon: 0.5 }],
  // Many twins with different ratings.
  [500, 2, { C: 10, gamma: 0.3, epsilon: 0.1 }],
  // More kernel rows than the cache holds.
  [9000, 0, { C: 1, gamma: 1, epsilon: 0.05 }],
])("regression on %i rows of %i levels matches libsvm's with %o", (rows, levels, choice) => {
  const examples = table(rows, 0, levels);
  const { ours, settings } = fitBoth(examples, choice);
  const [theirs] = counterparts([job('sklearn.svm.SVR', examples, settings)]);
  expect(largestGap(svm.predict(ours, unseen).data, theirs.outputs)).toBeLessThan(2e-3);
});

test.each([
  [2, { C: 1, gamma: 1 }],
  [3, { C: 30, gamma: 0.1 }],
  [5, { C: 3, gamma: 2 }],
])("each machine among %i grades has libsvm's decision values and answers with %o", (classes, choice) => {
  const examples = table(400, classes);
  const { ours, settings } = fitBoth(examples, choice);
  const [values, votes] = counterparts([
    job('sklearn.svm.SVC', examples, { ...settings, decision_function_shape: 'ovo' }, 'decision_function'),
    job('sklearn.svm.SVC', examples, settings),
  ]);
  const theirs = { rows: unseen.rows, cols: (classes * (classes - 1)) / 2, data: values.outputs };
  // scikit-learn turns the sign round when there are two classes.
  const sign = classes === 2 ? -1 : 1;
  const sums = expand(ours.points, ours.machines, standardize(ours.standardizer, unseen));
  expect(sums).toHaveLength(theirs.cols);
  sums.forEach((column, pair) => {
    const decided = column.map((value) => sign * (value + ours.machines[pair].offset));
    expect(largestGap(decided, columnOf(theirs, pair))).toBeLessThan(3e-3);
  });
  expect(decisions(svm.predict(ours, unseen))).toEqual(votes.outputs);
});

test.each(['uniform', 'distance'])("nearest neighbours with %s weights match scikit-learn's", (weights) => {
  const [ratings, grades] = [table(500, 0), table(500, 4)];
  const theirs = counterparts([
    job('sklearn.neighbors.KNeighborsRegressor', ratings, { n_neighbors: 7, weights }),
    job('sklearn.neighbors.KNeighborsClassifier', grades, { n_neighbors: 7, weights }, 'predict_proba'),
  ]);
  [ratings, grades].forEach((examples, i) => {
    const { data } = knn.predict(fitOne(knn, examples, { k: 7, weights }), unseen);
    expect(largestGap(data, theirs[i].outputs)).toBeLessThan(1e-5);
  });
});

test("naive Bayes matches scikit-learn's", () => {
  const examples = table(500, 4);
  const [theirs] = counterparts([
    job('sklearn.naive_bayes.GaussianNB', examples, { var_smoothing: 0.1 }, 'predict_proba'),
  ]);
  const { data } = naiveBayes.predict(fitOne(naiveBayes, examples, { smoothing: 0.1 }), unseen);
  expect(largestGap(data, theirs.outputs)).toBeLessThan(1e-10);
});

test.each([
  [1, 'LinearDiscriminantAnalysis', { solver: 'lsqr' }],
  [0, 'QuadraticDiscriminantAnalysis', { solver: 'eigen' }],
])("discriminant analysis with a pooling of %i matches scikit-learn's %s", (pooling, model, settings) => {
  const examples = table(500, 4);
  const [theirs] = counterparts([job(`sklearn.discriminant_analysis.${model}`, examples, settings, 'predict_proba')]);
  const { data } = discriminant.predict(fitOne(discriminant, examples, { pooling, smoothing: 1e-9 }), unseen);
  expect(largestGap(data, theirs.outputs)).toBeLessThan(1e-6);
});
