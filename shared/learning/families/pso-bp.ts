import { searchedNetwork } from '../estimators/network/searched.ts';
import { particleSwarm } from '../estimators/optimizers/swarm.ts';

/** Back-propagation from the weights that a particle swarm finds. */
export const psoBp = searchedNetwork({
  name: 'pso-bp',
  defaults: {},
  allowed: {},
  moveCost: 6e-6,
  minimize: particleSwarm,
});
