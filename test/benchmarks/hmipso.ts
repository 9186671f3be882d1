/**
 * The two readings of HMIPSO's schedule, and the optimizers that its paper compares it with, on generated data of the
 * paper's size: 15 indicators and 464 rows. Shows the mean squared error ± its standard error over 20 data sets, on the
 * training rows straight after the search, and on new rows after back-propagation.
 * usage: npm run bench hmipso
 */

import { familyNamed } from '../../shared/learning/families/registry.ts';
import { mean, variance } from '../../shared/numerics/stats.ts';
import { contextOf, generated, rmse } from '../support/learning.ts';

const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);
const INITIALIZERS = [['hmipso-bp', 'smooth'], ['hmipso-bp', 'printed'], ['pso-bp'], ['ga-bp'], ['gwo-bp'], ['bp']];

function rate(row, random) {
  const [content, methods, outcomes] = [0, 5, 10].map((first) => 8 * (mean(row.slice(first, first + 5)) - 0.5));
  return 0.6 * content + 0.6 * Math.tanh(methods) + 0.3 * content * outcomes + 0.3 * random.normal();
}

function errors(family, schedule, seed) {
  const [train, check] = [0, 1].map((half) => generated({ rows: 464, inputs: 15, seed: 2 * seed + half }, rate));
  const settings = { ...family.defaults, schedule };
  const [searched, trained] = family.fit(train, [{ ...settings, epochs: 1, rate: 1e-6 }, settings], contextOf(seed));
  return [
    rmse(family.predict(searched, train.x).data, train.y) ** 2,
    rmse(family.predict(trained, check.x).data, check.y) ** 2,
  ];
}

const print = (name, cells) => console.log(name.padEnd(20) + cells.map((cell) => cell.padStart(24)).join(''));
const summary = (values) => `${mean(values).toFixed(3)} ± ${Math.sqrt(variance(values) / values.length).toFixed(3)}`;

print('', ['after the search', 'after back-propagation']);
for (const [name, schedule] of INITIALIZERS) {
  const runs = SEEDS.map((seed) => errors(familyNamed(name), schedule, seed));
  print(
    `${name} ${schedule ?? ''}`,
    [0, 1].map((stage) => summary(runs.map((run) => run[stage]))),
  );
}
