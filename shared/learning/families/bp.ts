import { sum } from '../../numerics/stats.ts';
import { combinations, type Family } from '../estimators/family.ts';
import {
  fitNetwork,
  type Initializer,
  monotoneNetwork,
  NETWORK_ALLOWED,
  NETWORK_DEFAULTS,
  type NetworkSettings,
  type NetworkState,
  networkCost,
  predictNetwork,
  standardNetworks,
} from '../estimators/network/network.ts';
import { ownChain } from '../estimators/settings.ts';

const atRandom: Initializer = (limits, _, random) => limits.map(() => 2 * random.uniform() - 1);

/** The ANFIS paper's 28 two-layer networks, 29-16-10-4 among them, and the HMIPSO paper's single layer. */
const PAPER_GRID = [
  ...combinations(
    { ...NETWORK_DEFAULTS, activation: 'sigmoid', optimizer: 'momentum', rate: 0.5, alpha: 0, epochs: 500 },
    { hidden: [16, 14, 15, 17, 18, 19, 20], hidden2: [10, 8, 12, 14] },
  ),
  ...combinations(NETWORK_DEFAULTS, { alpha: [3, 1, 10] }),
];

/** A multilayer perceptron trained by back-propagation from random weights. */
export const bp: Family<NetworkSettings, NetworkState> = {
  name: 'bp',
  readable: false,
  defaults: NETWORK_DEFAULTS,
  allowed: NETWORK_ALLOWED,
  grid: (shape, effort) => (effort === 'paper' ? PAPER_GRID : standardNetworks(shape)),
  chain: ownChain,
  cost: (shape, chain) => sum(chain.map((settings) => networkCost(shape, settings))),
  fit: (examples, chain, context) => chain.map((settings) => fitNetwork(examples, settings, context, atRandom)),
  predict: predictNetwork,
  monotone: monotoneNetwork,
};
