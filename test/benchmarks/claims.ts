/**
 * The papers' claims, measured as `lectern compare` does: ten splits by teacher, with Nadeau and Bengio's p-values.
 * usage: npm run bench claims
 */
import { print, table } from '../../cli/print.ts';
import { compareFamilies } from '../../shared/learning/compare/compare.ts';
import { programmeWith } from '../support/search.ts';
import { NUMERIC_TASKS, readTask } from '../support/tasks.ts';

const CLASSIFIERS = ['ga-svm', 'svm', 'naive-bayes', 'knn', 'decision-tree'];
const DUELS = [
  ['hmipso-bp', 'bp'],
  ['anfis', 'random-forest'],
  ['anfis', 'boosting'],
  ['anfis', 'nfis'],
  ['ts-fuzzy', 'bp'],
];

const percent = (share) => (share === null ? 'undefined' : `${(100 * share).toFixed(2)}%`);
const meansOf = ({ families }, name) => families.find(({ family }) => family === name);
const correctedP = ({ tests }, ...pair) =>
  tests.find(({ first, second }) => pair.includes(first) && pair.includes(second))?.correctedP;

const iris = compareFamilies(await readTask('iris'), programmeWith({ models: CLASSIFIERS, effort: 'paper' }));
const accuracies = CLASSIFIERS.map((name) => [
  name,
  percent(meansOf(iris, name).accuracy),
  correctedP(iris, 'ga-svm', name),
]);
print(table(["iris, with the papers' grids", 'accuracy', 'p against ga-svm'], accuracies));

const comparisons = [];
for (const task of NUMERIC_TASKS) {
  comparisons.push(compareFamilies(await readTask(task), programmeWith({ models: DUELS.flat() })));
}

function duel(comparison, claimant, rival) {
  const change = 100 * (meansOf(comparison, claimant).mse / meansOf(comparison, rival).mse - 1);
  return `${change > 0 ? '+' : ''}${change.toFixed(1)}% (p ${correctedP(comparison, claimant, rival).toFixed(2)})`;
}

const row = (label, cellOf) => [label, ...comparisons.map(cellOf)];
const duels = DUELS.map((pair) => row(`MSE of ${pair.join(' against ')}`, (comparison) => duel(comparison, ...pair)));
const relatives = ['ts-fuzzy', 'bp', 'average'].map((name) =>
  row(`relative accuracy of ${name}`, (comparison) => percent(meansOf(comparison, name).relativeAccuracy)),
);
print(`\n${table(['standard search', ...NUMERIC_TASKS], [...duels, ...relatives])}`);
