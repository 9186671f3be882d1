import { searchedNetwork } from '../estimators/network/searched.ts';
import { greyWolves } from '../estimators/optimizers/swarm.ts';

/** Back-propagation from the weights that the grey wolf optimizer finds. */
export const gwoBp = searchedNetwork({
  name: 'gwo-bp',
  defaults: {},
  allowed: {},
  moveCost: 1.2e-5,
  minimize: greyWolves,
});
