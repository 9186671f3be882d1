import { searchedNetwork } from '../estimators/network/searched.ts';
import { hybridSwarm } from '../estimators/optimizers/swarm.ts';
import { oneOf } from '../estimators/settings.ts';

/** Back-propagation from the weights that the hybrid multi-strategy improved swarm finds. */
export const hmipsoBp = searchedNetwork({
  name: 'hmipso-bp',
  defaults: { schedule: 'smooth' },
  allowed: { schedule: oneOf('smooth', 'printed') },
  moveCost: 2e-5,
  minimize: (problem, { schedule }) => hybridSwarm(problem, schedule === 'printed'),
});
