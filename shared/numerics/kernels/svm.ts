import { f32, f64, i32, withScratch } from './memory.ts';
import { type Points, pointKernels } from './points.ts';

/** Kernel values kept at once: 200 MB, as in scikit-learn. */
const CACHED_VALUES = 50_000_000;
/** With more points than this, reading a distance from memory is no quicker than computing it again. */
export const MAX_CACHED_DISTANCES = 1500;
/** Kernel values read between two checks of the time limit. */
const WORK_PER_CALL = 2e7;
/** Single precision cannot always reach a tolerance under a huge C, so the solver stops here, as libsvm has a limit too. */
const STEPS_PER_POINT = 1000;

const NO_FOLD = -1;

/** A problem for assembly/points/svm-solver.ts, on the points from `first` on. */
export interface Problem {
  first: number;
  /** Ratings for a regression. Otherwise ±1, or 0 for a point that takes no part. */
  targets: Float64Array;
  regression: boolean;
  epsilon: number;
  tolerance: number;
}

export interface Solution {
  /** Per point. */
  weights: Float32Array;
  intercept: number;
}

/** Solves problems on one set of points. It lives inside one `withScratch`, one at a time. */
export class Solver {
  readonly #checkTime: () => void;
  readonly #targets: Float32Array;
  readonly #folds: Int32Array;
  readonly #weights: Float64Array;
  #foldCount = 0;
  #gamma = Number.NaN;

  constructor({ count, stride, values }: Points, manyWidths: boolean, checkTime: () => void) {
    const { setPoints, setCache, setArrays } = pointKernels();
    const inputs = values.length / stride;
    const distances = manyWidths && stride <= MAX_CACHED_DISTANCES ? f32(stride * stride).byteOffset : 0;
    setPoints(f32(values).byteOffset, stride, inputs, f32(inputs).byteOffset, distances);
    const slots = Math.min(stride, Math.floor(CACHED_VALUES / stride));
    setCache(f32(slots * stride).byteOffset, slots, i32(2 * stride + slots).byteOffset);
    this.#checkTime = checkTime;
    this.#targets = f32(stride);
    this.#folds = i32(stride);
    this.#weights = f64(4.5 * stride).subarray(0, count);
    setArrays(this.#targets.byteOffset, this.#folds.byteOffset, this.#weights.byteOffset, stride);
  }

  /** Gives each point its fold, from 0 up, for `heldOut`. */
  setFolds(folds: Int32Array): void {
    this.#folds.set(folds);
    this.#foldCount = 1 + folds.reduce((a, b) => Math.max(a, b));
  }

  /** One solution for each of the ascending costs C. */
  solve(problem: Problem, gamma: number, costs: readonly number[]): Solution[] {
    const solutions: Solution[] = [];
    this.#setProblem(problem, gamma);
    this.#solvePath(problem, NO_FOLD, costs, () => {
      const weights = new Float32Array(this.#weights.length);
      weights.set(this.#weights.subarray(problem.first, problem.first + problem.targets.length), problem.first);
      solutions.push({ weights, intercept: pointKernels().intercept() });
    });
    return solutions;
  }

  /** For each of the ascending costs, each target's decision value from a machine that never saw its fold. */
  heldOut(problem: Problem, gamma: number, costs: readonly number[]): Float64Array[] {
    return withScratch(() => {
      const values = costs.map(() => f64(this.#targets.length));
      this.#setProblem(problem, gamma);
      for (let fold = 0; fold < this.#foldCount; fold++) {
        this.#solvePath(problem, fold, costs, (cost) => pointKernels().writeHeldOut(values[cost].byteOffset, fold));
      }
      return values.map((all) => all.slice(problem.first, problem.first + problem.targets.length));
    });
  }

  #setProblem({ first, targets }: Problem, gamma: number): void {
    if (gamma !== this.#gamma) pointKernels().setGamma(gamma);
    this.#gamma = gamma;
    this.#targets.set(targets, first);
  }

  /** Solves for each cost in turn, starting from the solution for the one before. */
  #solvePath(problem: Problem, heldOutFold: number, costs: readonly number[], solved: (cost: number) => void): void {
    const { begin, scaleBounds, optimize } = pointKernels();
    const { first, targets, regression, epsilon, tolerance } = problem;
    const steps = Math.ceil(WORK_PER_CALL / (targets.length + 100));
    begin(first, first + targets.length, heldOutFold, regression, epsilon);
    for (let i = 0; i < costs.length; i++) {
      scaleBounds(i === 0 ? costs[0] : costs[i] / costs[i - 1]);
      for (let taken = 0; taken < STEPS_PER_POINT * targets.length; taken += steps) {
        this.#checkTime();
        if (optimize(tolerance, steps)) break;
      }
      solved(i);
    }
  }
}
