import code from '../../../numerics/kernels/generated/swarm.ts';
import { f32, kernels, withScratch } from '../../../numerics/kernels/memory.ts';
import type { Random } from '../../../numerics/random.ts';

const kernel = kernels<{
  seedRandom(seed: number): void;
  randomize(position: number, size: number): void;
  moveParticle(
    position: number,
    velocity: number,
    ownBest: number,
    best: number,
    size: number,
    ...coefficients: number[]
  ): void;
  mutate(position: number, best: number, size: number, a: number): void;
  moveWolf(position: number, alpha: number, beta: number, delta: number, size: number, a: number): void;
}>(code);

/** A search for the point of least error within ±1 on every axis. */
export interface Minimization {
  size: number;
  population: number;
  iterations: number;
  errorOf(position: ArrayLike<number>): number;
  random: Random;
}

interface Point {
  position: Float32Array<ArrayBufferLike>;
  error: number;
}

interface Coefficients {
  inertia: number;
  /** The learning factors c₁ and c₂. */
  own: number;
  social: number;
  noise: number;
  /** Scales the Cauchy mutation of the best point; 0 for none. */
  mutation: number;
}

const MAX_VELOCITY = 0.4;

const address = ({ position }: Point) => position.byteOffset;
const copyOf = ({ position, error }: Point): Point => ({ position: f32(position), error });
const byError = (a: Point, b: Point) => a.error - b.error;

function keepIfBetter(kept: Point, { position, error }: Point): void {
  if (!(error < kept.error)) return;
  kept.position.set(position);
  kept.error = error;
}

function initialPopulation({ size, population, errorOf, random }: Minimization): Point[] {
  kernel().seedRandom(random.below(2 ** 31));
  return Array.from({ length: population }, () => {
    const position = f32(size);
    kernel().randomize(position.byteOffset, size);
    const error = errorOf(position);
    return { position, error: Number.isNaN(error) ? Number.POSITIVE_INFINITY : error };
  });
}

function swarm(problem: Minimization, coefficientsAt: (iteration: number) => Coefficients): Float32Array {
  const { size, iterations, errorOf } = problem;
  return withScratch(() => {
    const points = initialPopulation(problem);
    const particles = points.map((now) => ({ now, velocity: f32(size).byteOffset, ownBest: copyOf(now) }));
    const best = copyOf(points.toSorted(byError)[0]);
    const mutant = copyOf(best);
    for (let iteration = 0; iteration < iterations; iteration++) {
      const { inertia, own, social, noise, mutation } = coefficientsAt(iteration);
      for (const { now, velocity, ownBest } of particles) {
        kernel().moveParticle(
          address(now),
          velocity,
          address(ownBest),
          address(best),
          size,
          inertia,
          own,
          social,
          noise,
          MAX_VELOCITY,
        );
        now.error = errorOf(now.position);
        keepIfBetter(ownBest, now);
        keepIfBetter(best, now);
      }
      if (mutation === 0) continue;
      kernel().mutate(address(mutant), address(best), size, mutation);
      mutant.error = errorOf(mutant.position);
      keepIfBetter(best, mutant);
    }
    return best.position.slice();
  });
}

/** Particle swarm optimization with the usual constant coefficients. */
export function particleSwarm(problem: Minimization): Float32Array {
  return swarm(problem, () => ({ inertia: 0.729, own: 1.494, social: 1.494, noise: 0, mutation: 0 }));
}

/** The HMIPSO paper's Eq. 11, which falls from 2 to 0. */
export function convergenceFactor(progress: number): number {
  return (4 * (1 - progress) * Math.exp(-((progress / 2) ** 6))) / (1 + Math.exp(-0.48 * progress));
}

/**
 * Hybrid multi-strategy improved PSO. The paper's Eqs. 7–9 schedule its coefficients by exp(−sin(2·it²/Maxit)), which
 * oscillates. Unless `asPrinted`, Maxit is squared, and the swarm goes smoothly from exploring to closing in.
 */
export function hybridSwarm(problem: Minimization, asPrinted: boolean): Float32Array {
  return swarm(problem, (iteration) => {
    const level = Math.exp(-Math.sin((2 * iteration ** 2) / problem.iterations ** (asPrinted ? 1 : 2)));
    return {
      inertia: 0.4 + 0.5 * level,
      own: 0.5 + 2 * level,
      social: 2.5 - 2 * level,
      noise: 0.05,
      mutation: convergenceFactor(iteration / problem.iterations),
    };
  });
}

/** The grey wolf optimizer: the pack follows the three best points found so far, ever more closely. */
export function greyWolves(problem: Minimization): Float32Array {
  const { size, iterations, errorOf } = problem;
  return withScratch(() => {
    const pack = initialPopulation(problem);
    const leaders = pack.toSorted(byError).slice(0, 3).map(copyOf);
    for (let iteration = 0; iteration < iterations; iteration++) {
      const [alpha, beta, delta] = leaders.map(address);
      for (const wolf of pack)
        kernel().moveWolf(address(wolf), alpha, beta, delta, size, 2 * (1 - iteration / iterations));
      for (const wolf of pack) {
        wolf.error = errorOf(wolf.position);
        keepIfBetter(leaders[2], wolf);
        leaders.sort(byError);
      }
    }
    return leaders[0].position.slice();
  });
}
