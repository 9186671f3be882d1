import { combinations, type Family, type Shape } from '../estimators/family.ts';
import { between } from '../estimators/settings.ts';
import { fitMachines, predictMachines, type SvmState } from '../estimators/svm/machines.ts';
import {
  type Choice,
  machinesCost,
  SOLVER_DEFAULTS,
  SOLVER_SETTINGS,
  type SolverSettings,
  toleranceFor,
} from '../estimators/svm/settings.ts';

type SvmSettings = Choice & SolverSettings;

const defaults: SvmSettings = { C: 1, gamma: 0.3, ...SOLVER_DEFAULTS };

/** A wider kernel needs a larger C to bend as much, so the good choices lie along a diagonal. */
const DIAGONAL: Choice[] = [
  { gamma: 0.1, C: [3, 10, 0.5] },
  { gamma: 0.03, C: [10, 30] },
  { gamma: 0.3, C: [1, 3, 10] },
  { gamma: 1, C: [1, 3] },
].flatMap(({ gamma, C: costs }) => costs.map((C) => ({ gamma, C })));

/** A wide tube halves the work and suits most ratings. The narrow one is for ratings with little noise. */
function standardGrid({ rows, classes }: Shape): SvmSettings[] {
  const tolerance = toleranceFor(rows);
  const solvers = classes
    ? [{ tolerance }]
    : [
        { epsilon: 0.2, tolerance },
        { epsilon: 0.05, tolerance: 0.02 },
      ];
  return solvers.flatMap((solver) => DIAGONAL.map((choice) => ({ ...defaults, ...solver, ...choice })));
}

const paperGrid = combinations(defaults, { gamma: [0.1, 0.3, 0.03, 1, 0.01, 3], C: [3, 1, 10, 0.3, 30, 0.1, 100] });

/** Support vector regression, or one classifier for each pair of grades, with a Gaussian kernel. */
export const svm: Family<SvmSettings, SvmState> = {
  name: 'svm',
  readable: false,
  defaults,
  allowed: { C: between(0.001, 10_000), gamma: between(1e-4, 1000), ...SOLVER_SETTINGS },
  grid: (shape, effort) => (effort === 'paper' ? paperGrid : standardGrid(shape)),
  chain: ({ epsilon, tolerance, folds, rows }) => `${epsilon} ${tolerance} ${folds} ${rows}`,
  cost: (shape, chain) => 0.02 * chain.length + machinesCost(shape, chain[0], chain),
  fit: (examples, chain, context) => fitMachines(examples, chain[0], chain, context),
  predict: (state, x) => predictMachines([state], x)[0],
  predictChain: predictMachines,
};
