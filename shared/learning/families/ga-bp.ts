import { searchedNetwork } from '../estimators/network/searched.ts';
import { evolve } from '../estimators/optimizers/genetic.ts';
import { between } from '../estimators/settings.ts';

const BITS = 8;

function centre(genes: Float64Array): Float64Array {
  for (let i = 0; i < genes.length; i++) genes[i] = 2 * genes[i] - 1;
  return genes;
}

/** Back-propagation from the weights that a binary-coded genetic algorithm finds. */
export const gaBp = searchedNetwork({
  name: 'ga-bp',
  defaults: { crossover: 0.8, mutation: 0.005 },
  allowed: { crossover: between(0, 1), mutation: between(0, 1) },
  moveCost: 2e-5,
  minimize({ size, population, iterations, errorOf, random }, { crossover, mutation }) {
    const evolution = { genes: size, bits: BITS, population, generations: iterations, crossover, mutation };
    return centre(evolve(evolution, (genes) => errorOf(centre(genes)), random).genes);
  },
});
