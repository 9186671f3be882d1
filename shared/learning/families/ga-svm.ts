import { withScratch } from '../../numerics/kernels/memory.ts';
import { pointsOf } from '../../numerics/kernels/points.ts';
import { type Problem, Solver } from '../../numerics/kernels/svm.ts';
import { range } from '../../numerics/matrix.ts';
import { sum } from '../../numerics/stats.ts';
import type { Examples, Family, FitContext, Shape } from '../estimators/family.ts';
import { evolve } from '../estimators/optimizers/genetic.ts';
import { between, whole } from '../estimators/settings.ts';
import { fitStandardizer } from '../estimators/standardize.ts';
import { fitMachines, predictMachines, type SvmState } from '../estimators/svm/machines.ts';
import { arrange, foldsOf, problemsOf } from '../estimators/svm/problems.ts';
import {
  type Choice,
  machinesCost,
  QUICK_TOLERANCE,
  SOLVER_DEFAULTS,
  SOLVER_SETTINGS,
  type SolverSettings,
  toleranceFor,
} from '../estimators/svm/settings.ts';

type GaSvmSettings = SolverSettings & {
  population: number;
  generations: number;
  crossover: number;
  mutation: number;
  /** Genomes are judged on at most this many rows. */
  judged: number;
};

const BITS = 5;

/** C runs from 1/4 to 64 and σ² from 32 to 1/4 times the number of inputs, both evenly in the logarithm. */
const decode = ([cost, width]: Float64Array): Choice => ({ C: 2 ** (8 * cost - 2), gamma: 2 ** (7 * width - 6) });

/** For grades, a value beyond the margin counts as on it, and rows of neither grade do not count. */
function squaredError(values: Float64Array, { targets, regression }: Problem): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) {
    const error = targets[i] - (regression ? values[i] : Math.max(-1, Math.min(1, values[i])));
    if (regression || targets[i] !== 0) total += error * error;
  }
  return total;
}

function evolveChoice(examples: Examples, settings: GaSvmSettings, context: FitContext): Choice {
  const judged = arrange(examples, fitStandardizer(examples.x), settings.judged, context.random('judged'));
  const { x } = judged;
  const solver = new Solver(pointsOf(x, range(x.rows)), true, () => context.checkTime());
  const problems = problemsOf(judged, settings.epsilon, Math.max(settings.tolerance, QUICK_TOLERANCE));
  solver.setFolds(foldsOf(judged, Math.max(2, settings.folds), context.random('judging')));
  const errorOf = (genes: Float64Array) => {
    const { C, gamma } = decode(genes);
    return problems.reduce((total, problem) => {
      const [values] = solver.heldOut(problem, gamma / x.cols, [C]);
      return total + squaredError(values, problem);
    }, 0);
  };
  return decode(evolve({ ...settings, genes: 2, bits: BITS }, errorOf, context.random('evolution')).genes);
}

const defaults: GaSvmSettings = {
  population: 20,
  generations: 20,
  crossover: 0.8,
  mutation: 0.1,
  judged: 600,
  ...SOLVER_DEFAULTS,
};

/** What an evolved choice costs to solve, on average. */
const TYPICAL: Choice[] = [{ C: 8, gamma: 0.3 }];

function costOf(shape: Shape, settings: GaSvmSettings): number {
  const genomes = Math.min(4 ** BITS / 2, settings.population * (1 + 0.6 * settings.generations));
  const judged = { ...shape, rows: Math.min(shape.rows, settings.judged), inputs: 0 };
  const solves = shape.classes ? 1 : 0.6 * settings.folds;
  const judging = 0.03 + solves * machinesCost(judged, { ...settings, tolerance: QUICK_TOLERANCE }, TYPICAL);
  return genomes * judging + machinesCost(shape, settings, TYPICAL);
}

/** An SVM whose C and σ are chosen by a genetic algorithm, on their cross-validated squared error. */
export const gaSvm: Family<GaSvmSettings, SvmState> = {
  name: 'ga-svm',
  readable: false,
  defaults,
  allowed: {
    population: whole(2, 1000),
    generations: whole(0, 1000),
    crossover: between(0, 1),
    mutation: between(0, 0.5),
    judged: whole(10, 10_000),
    ...SOLVER_SETTINGS,
  },
  grid({ rows }, effort) {
    if (effort === 'paper') return [{ ...defaults, folds: 5 }];
    const judged = Math.min(800, Math.max(120, 10 * Math.round(Math.sqrt(rows) * 0.8)));
    return [{ ...defaults, population: 6, generations: 3, judged, epsilon: 0.15, tolerance: toleranceFor(rows) }];
  },
  chain: (settings) => JSON.stringify(settings),
  cost: (shape, chain) => sum(chain.map((settings) => costOf(shape, settings))),
  fit: (examples, chain, context) =>
    chain.flatMap((settings) =>
      fitMachines(examples, settings, [withScratch(() => evolveChoice(examples, settings, context))], context),
    ),
  predict: (state, x) => predictMachines([state], x)[0],
};
