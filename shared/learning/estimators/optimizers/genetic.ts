import type { Random } from '../../../numerics/random.ts';
import { argmax, sum } from '../../../numerics/stats.ts';

interface Evolution {
  genes: number;
  /** Bits per gene, at most 16. */
  bits: number;
  population: number;
  /** Rounds of breeding after the first, random, population. */
  generations: number;
  /** The chance that two parents swap their bits after a random point. */
  crossover: number;
  /** The chance that each bit flips. */
  mutation: number;
}

type Genome = Uint16Array;

/** The worst genome's fitness in roulette selection. The best one's is this plus 1. */
const MIN_FITNESS = 0.05;

/** Fitness grows from the worst error to the best, so that selection does not depend on the error's units. */
function fitnesses(errors: number[]): number[] {
  const finite = errors.filter(Number.isFinite);
  const worst = Math.max(...finite);
  const spread = worst - Math.min(...finite) || 1;
  return errors.map((error) => (Number.isFinite(error) ? MIN_FITNESS + (worst - error) / spread : 0));
}

function spinRoulette(fitness: number[], random: Random): number {
  let left = random.uniform() * sum(fitness);
  let chosen = 0;
  while (chosen < fitness.length - 1 && left >= fitness[chosen]) left -= fitness[chosen++];
  return chosen;
}

/** The bits of `head` before the cut, then those of `tail`. */
function splice(head: Genome, tail: Genome, cut: number, bits: number): Genome {
  const gene = Math.floor(cut / bits);
  const tailBits = (1 << (bits - (cut % bits))) - 1;
  const child = head.slice();
  child.set(tail.subarray(gene), gene);
  child[gene] = (head[gene] & ~tailBits) | (tail[gene] & tailBits);
  return child;
}

function mutate(genome: Genome, { bits, mutation }: Evolution, random: Random): Genome {
  if (mutation <= 0) return genome;
  // The gaps between flips are geometric, which takes one random number per flip instead of one per bit.
  const gap = () => Math.floor(Math.log(1 - random.uniform()) / Math.log1p(-mutation));
  for (let bit = gap(); bit < genome.length * bits; bit += 1 + gap())
    genome[Math.floor(bit / bits)] ^= 1 << (bit % bits);
  return genome;
}

/**
 * Minimizes `errorOf` with a binary-coded genetic algorithm: roulette selection, one-point crossover, bit-flip
 * mutation, and the best genome carried over unchanged. Genes decode to 0–1. No genome is evaluated twice.
 */
export function evolve(
  evolution: Evolution,
  errorOf: (genes: Float64Array) => number,
  random: Random,
): { genes: Float64Array; error: number } {
  const { genes, bits, population, generations, crossover } = evolution;
  const decode = (genome: Genome) => {
    const decoded = new Float64Array(genes);
    const largest = (1 << bits) - 1;
    for (let i = 0; i < genes; i++) decoded[i] = genome[i] / largest;
    return decoded;
  };
  const known = new Map<string, number>();
  const evaluate = (genome: Genome) => {
    const key = Buffer.from(genome.buffer).toString('latin1');
    const error = known.get(key) ?? errorOf(decode(genome));
    known.set(key, error);
    return error;
  };

  let genomes: Genome[] = Array.from({ length: population }, () =>
    new Uint16Array(genes).map(() => random.below(1 << bits)),
  );
  for (let generation = 0; ; generation++) {
    const errors = genomes.map(evaluate);
    const fitness = fitnesses(errors);
    const best = argmax(fitness);
    if (generation >= generations) return { genes: decode(genomes[best]), error: errors[best] };
    const next = [genomes[best]];
    while (next.length < population) {
      const mother = genomes[spinRoulette(fitness, random)];
      const father = genomes[spinRoulette(fitness, random)];
      const cut = random.uniform() < crossover ? random.below(genes * bits) : 0;
      next.push(mutate(splice(mother, father, cut, bits), evolution, random));
      next.push(mutate(splice(father, mother, cut, bits), evolution, random));
    }
    genomes = next.slice(0, population);
  }
}
