import { type Matrix, take, takeRows, zeros } from '../../numerics/matrix.ts';
import { sum } from '../../numerics/stats.ts';
import type { Family } from '../estimators/family.ts';
import { familyNamed } from '../families/registry.ts';
import { applyScaling, project } from '../inputs/scaling.ts';
import { outputWidth, toOutputs } from '../model/learned.ts';
import { fitContext, OutOfTime, someRows, type Training, trainingOn } from '../training/training.ts';
import { complement } from './folds.ts';
import { bestOfEach, chainsOf, foldCost, laneOf, type Race, survivors, type Trial } from './halving.ts';
import { lossesOf } from './measures.ts';
import type { EstimatorSpec, LeaderboardEntry } from './outcome.ts';
import type { Fold, Plan } from './plan.ts';

/** A trial that ran every fold, with each row's output from the fold that tested it. */
export interface Finisher extends EstimatorSpec {
  loss: number;
  outputs: Matrix;
}

export type Spending = Pick<LeaderboardEntry, 'trials' | 'fits' | 'diverged' | 'timedOut' | 'seconds'>;

export interface RaceResult extends Spending {
  family: string;
  /** Those among the batch's best few of this family on each kind of input. */
  finishers: Finisher[];
}

export type BatchResult = RaceResult[];

interface ReadyFold extends Fold {
  training: Training;
  scaled: Matrix;
  ratings: Float64Array;
}

interface Runner extends Trial {
  /** Summed over the rows so far. */
  loss: number;
  /** One per fold so far. */
  outputs: Matrix[];
}

/** Runners-up let the estimate see how much of a winner's lead was luck. Among many rows little is, and they are large. */
const finishersKept = ({ rows }: Plan) => (rows.x.rows > 10_000 ? 1 : 3);
/** A fold may take this many times its even part of what is left, so that the field thins out step by step. */
const TAPER = 1.3;
/** Allows for rounding, so that a race with the allowance for all its trials drops none. */
const SLACK = 1 + 1e-9;

const ready = new WeakMap<Plan, ReadyFold[]>();

function readyFolds(plan: Plan): ReadyFold[] {
  const { rows, target } = plan;
  const folds =
    ready.get(plan) ??
    plan.folds.map((fold) => ({
      ...fold,
      training: trainingOn(someRows(rows, complement(fold.test, rows.x.rows)), fold, target),
      scaled: applyScaling(fold.scaling, takeRows(rows.x, fold.test)),
      ratings: take(rows.ratings, fold.test),
    }));
  ready.set(plan, folds);
  return folds;
}

function predictAll(family: Family, states: unknown[], x: Matrix): Matrix[] {
  return family.predictChain?.(states, x) ?? states.map((state) => family.predict(state, x));
}

/** Fits one chain on one fold, and returns the runners that are still going. */
function runChain(plan: Plan, race: Race, chain: Runner[], fold: ReadyFold, deadline: number): Runner[] {
  const family = familyNamed(race.family);
  const context = fitContext(plan.seed, `${race.family} ${chain[0].outputs.length}`, deadline);
  context.checkTime();
  const { inputs } = chain[0];
  const settings = chain.map((runner) => runner.settings);
  const states = family.fit(fold.training.examples({ inputs, sample: race.sample }), settings, context);
  const predictions = predictAll(family, states, project(fold.projections[inputs], fold.scaled));
  return chain.filter((runner, position) => {
    if (!Number.isFinite(sum(predictions[position].data))) return false;
    const outputs = toOutputs(plan.target, fold.training.standardization, predictions[position]);
    runner.outputs.push(outputs);
    runner.loss += sum(lossesOf(plan.target, outputs, fold.ratings));
    return true;
  });
}

function finish({ rows, target, folds }: Plan, { family, sample }: Race, runner: Runner): Finisher {
  const outputs = zeros(rows.x.rows, outputWidth(target));
  const { cols } = outputs;
  folds.forEach(({ test }, f) => {
    const { data } = runner.outputs[f];
    for (let i = 0; i < test.length; i++) {
      for (let c = 0; c < cols; c++) outputs.data[test[i] * cols + c] = data[i * cols + c];
    }
  });
  const { inputs, settings, loss } = runner;
  return { family, inputs, settings, ...(sample && { sample }), loss: loss / outputs.rows, outputs };
}

function runRace(plan: Plan, race: Race, deadline: number): RaceResult {
  const started = performance.now();
  const family = familyNamed(race.family);
  const costOf = (trials: readonly Trial[]) => foldCost(family, plan.shapes, trials, race.sample);
  const spending = { trials: race.trials.length, fits: 0, diverged: 0, timedOut: 0 };
  let field: Runner[] = race.trials.map((trial) => ({ ...trial, loss: 0, outputs: [] }));
  let left = race.allowance;
  readyFolds(plan).forEach((fold, f) => {
    const remaining = plan.folds.length - f;
    if (f > 0) field = survivors(field, (left / remaining) * (remaining > 1 ? TAPER : SLACK), costOf);
    left -= costOf(field);
    field = chainsOf(family, field).flatMap((chain) => {
      try {
        const going = runChain(plan, race, chain, fold, deadline);
        spending.fits += chain.length;
        spending.diverged += chain.length - going.length;
        return going;
      } catch (error) {
        if (!(error instanceof OutOfTime)) throw error;
        spending.timedOut += chain.length;
        return [];
      }
    });
    field.sort((a, b) => a.loss - b.loss);
  });
  const best = bestOfEach(field, ({ inputs }) => inputs, finishersKept(plan));
  const finishers = best.map((runner) => finish(plan, race, runner));
  return { family: race.family, ...spending, seconds: (performance.now() - started) / 1000, finishers };
}

/** `deadline` is in milliseconds since the epoch. Trials that it cuts short are counted, and the rest are kept. */
export function runBatch(plan: Plan, index: number, deadline: number): BatchResult {
  const results = plan.batches[index].map((race) => runRace(plan, race, deadline));
  const all = results.flatMap(({ finishers }) => finishers);
  const kept = new Set(bestOfEach(all, laneOf, finishersKept(plan)));
  return results.map((result) => ({ ...result, finishers: result.finishers.filter((finisher) => kept.has(finisher)) }));
}
