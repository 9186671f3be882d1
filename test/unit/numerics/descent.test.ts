import { describe, expect, test } from 'vitest';
import { targetsOf } from '../../../shared/learning/estimators/outputs.ts';
import { outputsOf, withTrainer } from '../../../shared/numerics/kernels/descent.ts';
import { rowOf } from '../../../shared/numerics/matrix.ts';
import { Random } from '../../../shared/numerics/random.ts';
import { sum } from '../../../shared/numerics/stats.ts';
import { contextOf, finiteDifferences, generated, largestGap } from '../../support/learning.ts';

const ACTIVATE = {
  tanh: Math.tanh,
  sigmoid: (z) => 1 / (1 + Math.exp(-z)),
  relu: (z) => Math.max(0, z),
  ramp: (z) => Math.max(-1, Math.min(1, z)),
};

/** The textbook forward pass. `next` gives the weights one after another. */
function perceptron({ hidden, outputs, activation }, next, row) {
  const layer = (below, units) =>
    Array.from({ length: units }, () => sum([...below, 1].map((value) => value * next())));
  return layer(
    hidden.reduce((below, units) => layer(below, units).map(ACTIVATE[activation]), row),
    outputs,
  );
}

function ruleLayer({ rules, outputs, linear }, next, row) {
  const gaps = Array.from({ length: rules }, () => row.map((value) => value - next()));
  const firing = gaps.map((rule) => Math.exp(-sum(rule.map((gap) => (gap * next()) ** 2)) / 2));
  const consequent = () => sum([...(linear ? row : []), 1].map((value) => value * next()));
  return Array.from({ length: outputs }, () => sum(firing.map((strength) => strength * consequent())) / sum(firing));
}

const MODELS = [1, 3].flatMap((outputs) => [
  ...Object.keys(ACTIVATE).map((activation) => ({ hidden: [5, 2], activation, outputs })),
  { hidden: [9], activation: 'tanh', outputs },
  { rules: 5, linear: true, outputs },
  { rules: 3, linear: false, outputs },
]);

describe.each(MODELS)('%j', (model) => {
  const classes = model.outputs > 1 ? model.outputs : 0;
  const examples = generated({ rows: 21, inputs: 4, classes }, (_, random) => random.below(3));
  const rows = Array.from(examples.y, (_, i) => [...rowOf(examples.x, i)]);
  const forward = (next, row) => (model.rules ? ruleLayer : perceptron)(model, next, row);
  const draws = new Random(1);
  const drawn = [];
  forward(() => drawn.push(draws.normal()), rows[0]);
  const start = Float32Array.from(drawn);
  const outputsAt = (weights) =>
    rows.map((row) => {
      let used = 0;
      return forward(() => weights[used++], row);
    });
  const train = (descent) =>
    withTrainer(model, { x: examples.x, targets: targetsOf(examples), batch: 32 }, (trainer) =>
      trainer.descend(
        { start, penalties: [], adam: false, rate: 1, epochs: 1, ...descent },
        new Random(0),
        contextOf(),
      ),
    );

  test('gives the textbook outputs', () => {
    expect(largestGap(outputsOf(model, [start], examples.x)[0].data, outputsAt(start).flat())).toBeLessThan(1e-5);
  });

  test('steps along the finite-difference gradient of its penalized loss', () => {
    const lossOf = (outputs, y) =>
      classes ? Math.log(sum(outputs.map(Math.exp))) - outputs[y] : (outputs[0] - y) ** 2 / 2;
    const loss = (weights) =>
      sum(outputsAt(weights).map((outputs, i) => lossOf(outputs, examples.y[i]))) / rows.length +
      sum(weights.map((weight) => (0.25 * (weight - 1) ** 2) / 2));
    const moved = train({ penalties: start.map(() => 0.25), anchors: start.map(() => 1) });
    const step = start.map((weight, w) => weight - moved[w]);
    expect(largestGap(step, finiteDifferences(loss, start))).toBeLessThan(1e-4);
  });

  test("takes Adam's first step, which is as long as the rate for every weight", () => {
    const moved = train({ adam: true, rate: 0.01, penalties: start.map(() => 1) });
    for (const [w, weight] of start.entries()) expect(Math.abs(weight - moved[w])).toBeCloseTo(0.01, 5);
  });
});
