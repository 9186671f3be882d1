/**
 * Each family beside its scikit-learn or XGBoost counterpart, at equal settings on one core, on generated rows.
 * usage: npm run bench -- families [--rows 1000,20000] [FAMILY...]
 */
import { parseArgs } from 'node:util';
import { FAMILIES } from '../../shared/learning/families/registry.ts';
import { counterparts } from '../support/counterpart.ts';
import { decisions, errorOf, fitOne, survey } from '../support/survey.ts';

const INPUTS = 20;
const GRADES = 3;
const UNSEEN = 2000;
/** Seconds within which both sides may start another run. The quickest counts. */
const PATIENCE = 0.5;

/** `models` are the counterparts for ratings and for grades. No family samples its rows down here. */
const PAIRS = {
  linear: {
    ours: { alpha: 1 },
    models: ['sklearn.linear_model.Ridge', 'sklearn.linear_model.LogisticRegression'],
    theirs: {},
    standardize: true,
  },
  bp: {
    ours: {
      hidden: 16,
      hidden2: 10,
      activation: 'relu',
      optimizer: 'adam',
      rate: 0.01,
      alpha: 0.01,
      epochs: 50,
      batch: 200,
      nets: 1,
    },
    models: ['sklearn.neural_network.MLPRegressor', 'sklearn.neural_network.MLPClassifier'],
    theirs: {
      hidden_layer_sizes: [16, 10],
      learning_rate_init: 0.01,
      alpha: 0.01,
      max_iter: 50,
      batch_size: 200,
      tol: 0,
      n_iter_no_change: 50,
      random_state: 0,
    },
    standardize: true,
  },
  svm: {
    ours: { C: 1, gamma: 1, epsilon: 0.1, tolerance: 0.001, folds: 1, rows: 100_000 },
    models: ['sklearn.svm.SVR', 'sklearn.svm.SVC'],
    theirs: { C: 1, gamma: 1 / INPUTS, tol: 0.001 },
    standardize: true,
  },
  'random-forest': {
    ours: { trees: 100, inputs: 0.3, leaf: 1, cuts: 'best', bins: 256, sample: 1, bootstrap: 'yes' },
    models: ['sklearn.ensemble.RandomForestRegressor', 'sklearn.ensemble.RandomForestClassifier'],
    theirs: { n_estimators: 100, max_features: 0.3, min_samples_leaf: 1, random_state: 0 },
  },
  boosting: {
    ours: { rounds: 300, rate: 0.1, depth: 4, leaf: 1, lambda: 1, sample: 0.8, inputs: 1, cuts: 'best', bins: 256 },
    models: ['xgboost.XGBRegressor', 'xgboost.XGBClassifier'],
    theirs: { n_estimators: 300, learning_rate: 0.1, max_depth: 4, subsample: 0.8, max_bin: 256, n_jobs: 1 },
  },
  'decision-tree': {
    ours: { depth: 8, leaf: 5 },
    models: ['sklearn.tree.DecisionTreeRegressor', 'sklearn.tree.DecisionTreeClassifier'],
    theirs: { max_depth: 8, min_samples_leaf: 5, random_state: 0 },
  },
  knn: {
    ours: { k: 10, weights: 'uniform', rows: 100_000 },
    models: ['sklearn.neighbors.KNeighborsRegressor', 'sklearn.neighbors.KNeighborsClassifier'],
    theirs: { n_neighbors: 10 },
    standardize: true,
  },
  discriminant: {
    ours: { pooling: 1, smoothing: 1e-9 },
    models: [undefined, 'sklearn.discriminant_analysis.LinearDiscriminantAnalysis'],
    theirs: { solver: 'lsqr' },
    standardize: true,
  },
  'naive-bayes': {
    ours: { smoothing: 1e-9 },
    models: [undefined, 'sklearn.naive_bayes.GaussianNB'],
    theirs: {},
    standardize: true,
  },
};

function timed(work, patience) {
  let [spent, least] = [0, Number.POSITIVE_INFINITY];
  for (;;) {
    const start = process.cpuUsage();
    const result = work();
    const { user, system } = process.cpuUsage(start);
    spent += (user + system) / 1e6;
    least = Math.min(least, (user + system) / 1000);
    if (spent >= patience) return [result, least];
  }
}

const print = (name, ...cells) => console.log(name.padEnd(14) + cells.map((cell) => `${cell}`.padStart(11)).join(''));

function compare(name, rows, classes) {
  const { ours, models, theirs, standardize } = PAIRS[name];
  const model = models[classes ? 1 : 0];
  if (!model) return;
  const family = FAMILIES.find((candidate) => candidate.name === name);
  const examples = survey({ rows, inputs: INPUTS, classes });
  const test = survey({ rows: UNSEEN, inputs: INPUTS, classes, seed: 2 });
  const [state, fitMs] = timed(() => fitOne(family, examples, ours), PATIENCE);
  const [outputs, predictMs] = timed(() => family.predict(state, test.x), PATIENCE / 4);
  const [peer] = counterparts([{ model, settings: theirs, standardize, examples, unseen: test.x, patience: PATIENCE }]);
  print(
    name,
    classes ? 'grades' : 'ratings',
    rows,
    ...[fitMs, peer.fitMs, peer.fitMs / fitMs, predictMs, peer.predictMs].map((figure) => figure.toFixed(1)),
    ...[decisions(outputs), peer.outputs].map((decided) => errorOf(decided, test).toFixed(4)),
  );
}

const { values, positionals } = parseArgs({
  options: { rows: { type: 'string', default: '1000,20000' } },
  allowPositionals: true,
});
console.log(`CPU milliseconds, on ${INPUTS} inputs. Predictions and errors are for ${UNSEEN} unseen rows.`);
print('family', 'task', 'rows', 'fit', 'theirs', 'speed-up', 'predict', 'theirs', 'error', 'theirs');
for (const name of positionals.length ? positionals : Object.keys(PAIRS)) {
  for (const rows of values.rows.split(',')) for (const classes of [0, GRADES]) compare(name, Number(rows), classes);
}
