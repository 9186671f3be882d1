import { expect, test } from 'vitest';
import { boosting } from '../../shared/learning/families/boosting.ts';
import { decisionTree } from '../../shared/learning/families/decision-tree.ts';
import { randomForest } from '../../shared/learning/families/random-forest.ts';
import { counterparts } from '../support/counterpart.ts';
import { decisions, errorOf, fitOne, largestGap, survey } from '../support/survey.ts';

const INPUTS = 6;
/** With fewer values than bins, binning loses nothing, so the trees can be compared leaf for leaf. */
const table = (classes) => survey({ rows: 1500, inputs: INPUTS, classes, levels: 40 });
const methodFor = (classes) => (classes ? 'predict_proba' : 'predict');

test.each([0, 3])("a tree for %i grades has scikit-learn's leaves", (classes) => {
  const examples = table(classes);
  const model = `sklearn.tree.DecisionTree${classes ? 'Classifier' : 'Regressor'}`;
  const settings = { max_depth: 5, min_samples_leaf: 25 };
  const [theirs] = counterparts([{ model, settings, examples, unseen: examples.x, method: methodFor(classes) }]);
  const { data } = decisionTree.predict(fitOne(decisionTree, examples, { depth: 5, leaf: 25 }), examples.x);
  expect(largestGap(data, theirs.outputs)).toBeLessThan(1e-6);
});

test.each([
  [0, 'no'],
  [2, 'no'],
  [4, 'no'],
  [0, 'yes'],
  [2, 'yes'],
])("boosting for %i grades, monotone %s, has XGBoost's predictions", (classes, monotone) => {
  const examples = table(classes);
  const state = fitOne(boosting, examples, {
    rounds: 20,
    rate: 0.2,
    depth: 3,
    leaf: 4,
    lambda: 2,
    sample: 1,
    monotone,
  });
  const start = {
    identity: (score) => score,
    sigmoid: (score) => 1 / (1 + Math.exp(-score)),
    softmax: (score) => score,
  };
  const settings = {
    n_estimators: 20,
    learning_rate: 0.2,
    max_depth: 3,
    min_child_weight: 4,
    reg_lambda: 2,
    base_score: [...state.base].map(start[state.link]),
    monotone_constraints: `(${Array(INPUTS).fill(Number(monotone === 'yes'))})`,
  };
  const model = `xgboost.XGB${classes ? 'Classifier' : 'Regressor'}`;
  const [theirs] = counterparts([{ model, settings, examples, unseen: examples.x, method: methodFor(classes) }]);
  expect(largestGap(boosting.predict(state, examples.x).data, theirs.outputs)).toBeLessThan(1e-5);
});

test.each([
  ['RandomForestRegressor', { cuts: 'best', bootstrap: 'yes' }],
  ['ExtraTreesRegressor', { cuts: 'random', bootstrap: 'no' }],
])('a forest has the error of %s to one part in fifty', (name, settings) => {
  const [examples, unseen] = [1, 2].map((seed) => survey({ rows: 1500, inputs: INPUTS, seed }));
  const peer = { n_estimators: 200, max_features: 0.5, min_samples_leaf: 2, random_state: 0 };
  const [theirs] = counterparts([{ model: `sklearn.ensemble.${name}`, settings: peer, examples, unseen: unseen.x }]);
  const state = fitOne(randomForest, examples, { ...settings, trees: 200, inputs: 0.5, leaf: 2 });
  const ratio = errorOf(decisions(randomForest.predict(state, unseen.x)), unseen) / errorOf(theirs.outputs, unseen);
  expect(Math.abs(ratio - 1)).toBeLessThan(0.02);
});
