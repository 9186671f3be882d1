import { sum } from '../../numerics/stats.ts';
import { combinations, type Family } from '../estimators/family.ts';
import {
  fitNetwork,
  type Initializer,
  NETWORK_ALLOWED,
  NETWORK_DEFAULTS,
  type NetworkSettings,
  type NetworkState,
  networkCost,
  PLAIN_NETWORK,
  predictNetwork,
  standardNetworks,
} from '../estimators/network/network.ts';
import { ownChain } from '../estimators/settings.ts';

export const atRandom: Initializer = (limits, _, random) => limits.map(() => 2 * random.uniform() - 1);

/** The ANFIS paper's 29-16-10-4 network. */
export const ANFIS_PAPER_NETWORK = { ...PLAIN_NETWORK, hidden: 16, hidden2: 10, rate: 0.5, epochs: 500 };
/** The T-S paper does not describe its rival, so this has the size and the training of that paper's own model. */
export const TS_PAPER_NETWORK = { ...PLAIN_NETWORK, hidden: 45, rate: 0.05, epochs: 5000 };

/** The ANFIS paper's 28 two-layer networks, and the rivals in the HMIPSO and T-S papers. */
const PAPER_GRID = [
  ...combinations(ANFIS_PAPER_NETWORK, { hidden: [16, 14, 15, 17, 18, 19, 20], hidden2: [10, 8, 12, 14] }),
  PLAIN_NETWORK,
  TS_PAPER_NETWORK,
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
};
