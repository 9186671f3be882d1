import { sum } from '../../../numerics/stats.ts';
import type { Family } from '../family.ts';
import type { Minimization } from '../optimizers/swarm.ts';
import { type Allowed, ownChain, whole } from '../settings.ts';
import {
  fitNetwork,
  NETWORK_ALLOWED,
  NETWORK_DEFAULTS,
  type NetworkSettings,
  type NetworkState,
  networkCost,
  PLAIN_NETWORK,
  passCost,
  predictNetwork,
  scaleBy,
  standardNetworks,
  weightCount,
} from './network.ts';

type SearchedSettings = NetworkSettings & {
  population: number;
  iterations: number;
  /** The most rows on which a candidate's error is measured. */
  sample: number;
};

/** What sets one `*-bp` family apart. `Own` is its optimizer's further hyperparameters. */
interface Optimizer<Own> {
  name: string;
  defaults: Own;
  allowed: { [Name in keyof Own]: Allowed };
  /** Milliseconds to move one weight of one candidate. */
  moveCost: number;
  minimize(problem: Minimization, settings: Own): ArrayLike<number>;
}

const ALLOWED = { ...NETWORK_ALLOWED, population: whole(3, 1000), iterations: whole(1, 10_000), sample: whole(1, 1e6) };
export const FULL_SEARCH = { population: 30, iterations: 100, sample: 2000 };
const SHORT_SEARCH = { population: 8, iterations: 8, sample: 64 };

/** The network of `bp`, with its first weights found by a population-based optimizer. */
export function searchedNetwork<Own extends Record<string, number | string>>(
  optimizer: Optimizer<Own>,
): Family<SearchedSettings & Own, NetworkState> {
  const { name, allowed, moveCost, minimize } = optimizer;
  const defaults = { ...NETWORK_DEFAULTS, ...FULL_SEARCH, ...optimizer.defaults };
  return {
    name,
    readable: false,
    share: 0.6,
    defaults,
    allowed: { ...ALLOWED, ...allowed } as Family<SearchedSettings & Own>['allowed'],
    grid: (shape, effort) =>
      (effort === 'paper'
        ? [PLAIN_NETWORK]
        : standardNetworks(shape).map((network) => ({ ...network, ...SHORT_SEARCH }))
      ).map((settings) => ({ ...defaults, ...settings })),
    chain: ownChain,
    cost: (shape, chain) =>
      sum(
        chain.map((settings) => {
          const { nets, population, iterations, sample } = settings;
          const measure = (Math.min(shape.rows, sample) * passCost(shape, settings)) / 2;
          const candidate = 2e-3 + measure + moveCost * weightCount(shape, settings);
          return networkCost(shape, settings) + nets * population * (iterations + 1) * candidate;
        }),
      ),
    fit(examples, chain, context) {
      return chain.map((settings) =>
        fitNetwork(examples, settings, context, (limits, trainer, random) => {
          const { population, iterations, sample } = settings;
          const errorOfWeights = trainer.errorOnSample(sample, random);
          let [evaluated, least] = [0, Number.POSITIVE_INFINITY];
          const errorOf = (shares: ArrayLike<number>) => {
            context.checkTime();
            const error = errorOfWeights(scaleBy(limits, shares));
            if (error < least) least = error;
            context.record?.('search', ++evaluated, least);
            return error;
          };
          return minimize({ size: limits.length, population, iterations, errorOf, random }, settings);
        }),
      );
    },
    predict: predictNetwork,
  };
}
