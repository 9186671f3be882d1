import { type Matrix, range, rowOf, zeros } from '../../numerics/matrix.ts';
import { Random } from '../../numerics/random.ts';
import { type Predict, predictEach } from './probes.ts';

interface Attribution {
  /** The score of the reference row. */
  baseline: number;
  /** A row per explained row; each sums to that row's score less the baseline. */
  contributions: Matrix;
}

/** The rows whose scores are needed to explain one row, and how to turn those scores into contributions. */
interface ShapPlan {
  probes(): Matrix;
  attribute(scores: Float64Array, baseline: number, contributions: Float64Array): void;
}

/**
 * Shapley's formula, φ_j = Σ_S |S|! (n − |S| − 1)! / n! · (v(S ∪ j) − v(S)), over every coalition S of the
 * players. A coalition is a bit mask, and its members take the row's values in place of the reference's.
 */
function enumerate(row: Float64Array, reference: Float64Array, players: Int32Array): ShapPlan {
  const count = players.length;
  const probes = zeros(2 ** count, row.length);
  const sizes = new Uint8Array(probes.rows);
  probes.data.set(reference);
  for (let coalition = 1; coalition < probes.rows; coalition++) {
    const newest = 31 - Math.clz32(coalition);
    const without = coalition ^ (1 << newest);
    probes.data.copyWithin(coalition * row.length, without * row.length, (without + 1) * row.length);
    probes.data[coalition * row.length + players[newest]] = row[players[newest]];
    sizes[coalition] = sizes[without] + 1;
  }
  const weights = [1 / count];
  for (let size = 1; size < count; size++) weights.push((weights[size - 1] * size) / (count - size));
  return {
    probes: () => probes,
    attribute(scores, _, contributions) {
      for (let p = 0; p < count; p++) {
        for (let coalition = 0; coalition < probes.rows; coalition++) {
          if (coalition & (1 << p)) continue;
          contributions[players[p]] += weights[sizes[coalition]] * (scores[coalition | (1 << p)] - scores[coalition]);
        }
      }
    },
  };
}

/**
 * The mean gain as the players join one by one, over random orders. Every second order reverses the one before, which
 * makes the estimate exact for interactions between two indicators. The gains of any order add up to the whole.
 */
function sample(
  row: Float64Array,
  reference: Float64Array,
  players: Int32Array,
  count: number,
  random: Random,
): ShapPlan {
  const orders: Int32Array[] = [];
  for (let k = 0; k < count; k++) orders.push(k % 2 ? orders[k - 1].toReversed() : random.shuffle(players.slice()));
  return {
    probes() {
      const probes = zeros(orders.length * players.length, row.length);
      let probe = 0;
      for (const order of orders) {
        const current = reference.slice();
        for (const player of order) {
          current[player] = row[player];
          probes.data.set(current, probe++ * row.length);
        }
      }
      return probes;
    },
    attribute(scores, baseline, contributions) {
      let at = 0;
      for (const order of orders) {
        let before = baseline;
        for (const player of order) {
          contributions[player] += (scores[at] - before) / orders.length;
          before = scores[at++];
        }
      }
    },
  };
}

/**
 * SHAP values of each row of `x` against one reference row, spending about `predictionsPerRow` predictions on each:
 * exact where that covers every coalition, and otherwise sampled from at least one order.
 */
export function shapValues(
  predict: Predict,
  x: Matrix,
  reference: Float64Array,
  { predictionsPerRow, seed }: { predictionsPerRow: number; seed: number },
): Attribution {
  const random = new Random(seed, 'shap');
  const plans = Array.from({ length: x.rows }, (_, i) => {
    const row = rowOf(x, i);
    const players = range(x.cols).filter((j) => !Object.is(row[j], reference[j]));
    const orders = Math.max(1, 2 * Math.floor(predictionsPerRow / (2 * players.length)));
    return 2 ** players.length <= Math.max(predictionsPerRow, 2)
      ? enumerate(row, reference, players)
      : sample(row, reference, players, orders, random);
  });
  const probes = plans.values().map((plan) => plan.probes());
  const [[baseline], ...scores] = predictEach(
    predict,
    Iterator.concat([{ rows: 1, cols: x.cols, data: reference }], probes),
  );
  const contributions = zeros(x.rows, x.cols);
  for (const [i, plan] of plans.entries()) plan.attribute(scores[i], baseline, rowOf(contributions, i));
  return { baseline, contributions };
}
