import { withScratch } from '../../../numerics/kernels/memory.ts';
import { type Expansion, expand, type Points, pointsOf } from '../../../numerics/kernels/points.ts';
import { type Problem, Solver } from '../../../numerics/kernels/svm.ts';
import { type Matrix, range } from '../../../numerics/matrix.ts';
import type { Examples, FitContext } from '../family.ts';
import { fitStandardizer, type Standardizer, standardize } from '../standardize.ts';
import { calibrate, couple, type Line, vote } from './probabilities.ts';
import { arrange, foldsOf, gradesIn, problemsOf } from './problems.ts';
import type { Choice, SolverSettings } from './settings.ts';

type Machine = Expansion & Line;

export interface SvmState {
  standardizer: Standardizer;
  /** The support vectors. States fitted together share theirs. */
  points: Points;
  classes: number;
  /** The grades that the training rows had. */
  grades: number[];
  /** Whether the machines only vote, instead of giving log-odds. */
  voting: boolean;
  /** One for ratings, or one for each pair of `grades`. */
  machines: Machine[];
}

const ascending = (values: number[]) => [...new Set(values)].sort((a, b) => a - b);

/** A machine for each of the ascending costs. */
function train(solver: Solver, problem: Problem, gamma: number, costs: number[], calibrated: boolean): Machine[] {
  const heldOut = calibrated ? solver.heldOut(problem, gamma, costs) : undefined;
  return solver.solve(problem, gamma, costs).map(({ weights, intercept }, cost) => {
    const { slope, offset } = heldOut ? calibrate(heldOut[cost], problem.targets) : { slope: 1, offset: 0 };
    return { gamma, weights, slope, offset: offset + slope * intercept };
  });
}

/** The machines of each choice. */
function trainAll(arranged: Examples, settings: SolverSettings, choices: readonly Choice[], context: FitContext) {
  const { x, classes } = arranged;
  const widths = ascending(choices.map(({ gamma }) => gamma));
  const solver = new Solver(pointsOf(x, range(x.rows)), widths.length > 1, () => context.checkTime());
  const problems = problemsOf(arranged, settings.epsilon, settings.tolerance);
  const calibrated = classes > 0 && settings.folds > 1;
  if (calibrated) solver.setFolds(foldsOf(arranged, settings.folds, context.random('folds')));
  const machines: Machine[][] = [];
  for (const width of widths) {
    const costs = ascending(choices.filter((choice) => choice.gamma === width).map(({ C }) => C));
    const paths = problems.map((problem) => train(solver, problem, width / x.cols, costs, calibrated));
    for (const [i, choice] of choices.entries()) {
      if (choice.gamma === width) machines[i] = paths.map((path) => path[costs.indexOf(choice.C)]);
    }
  }
  return machines;
}

function supportRows(machines: Machine[], rows: number): Int32Array {
  const used = new Uint8Array(rows);
  for (const { weights } of machines) for (let i = 0; i < rows; i++) if (weights[i] !== 0) used[i] = 1;
  return range(rows).filter((i) => used[i]);
}

function onlyRows(machine: Machine, rows: Int32Array): Machine {
  const weights = new Float32Array(rows.length);
  for (let i = 0; i < rows.length; i++) weights[i] = machine.weights[rows[i]];
  return { ...machine, weights };
}

/** One state for each choice of C and γ. */
export function fitMachines(
  examples: Examples,
  settings: SolverSettings,
  choices: readonly Choice[],
  context: FitContext,
): SvmState[] {
  const standardizer = fitStandardizer(examples.x);
  const arranged = arrange(examples, standardizer, settings.rows, context.random('rows'));
  const trained = withScratch(() => trainAll(arranged, settings, choices, context));
  const support = supportRows(trained.flat(), arranged.x.rows);
  const shared = { standardizer, points: pointsOf(arranged.x, support), classes: examples.classes };
  const grades = gradesIn(arranged);
  const voting = settings.folds === 1 && grades.length > 1;
  return trained.map((machines) => ({
    ...shared,
    grades,
    voting,
    machines: machines.map((m) => onlyRows(m, support)),
  }));
}

/** For states of one `fitMachines`. */
export function predictMachines(states: readonly SvmState[], x: Matrix): Matrix[] {
  const { standardizer, points, classes, grades, voting } = states[0];
  const combine = voting ? vote : couple;
  const machines = [...new Set(states.flatMap((state) => state.machines))].sort((a, b) => a.gamma - b.gamma);
  const sums = expand(points, machines, standardize(standardizer, x));
  machines.forEach(({ slope, offset }, m) => {
    for (let i = 0; i < x.rows; i++) sums[m][i] = slope * sums[m][i] + offset;
  });
  return states.map((state) => {
    const outputs = state.machines.map((machine) => sums[machines.indexOf(machine)]);
    return classes ? combine(outputs, grades, classes, x.rows) : { rows: x.rows, cols: 1, data: outputs[0] };
  });
}
