import { type Matrix, take, takeRows, zeros } from '../../numerics/matrix.ts';
import { sum } from '../../numerics/stats.ts';
import type { Family } from '../estimators/family.ts';
import { familyNamed } from '../families/registry.ts';
import { applyScaling, project } from '../inputs/scaling.ts';
import { type EstimatorSpec, outputWidth, toOutputs } from '../model/learned.ts';
import { fitContext, OutOfTime, someRows, type Training, trainingOn } from '../training/training.ts';
import { complement } from './folds.ts';
import { type Bracket, bestOfEach, chainsOf, estimatorKey, foldCost, survivors, type Trial } from './halving.ts';
import { lossesOf } from './measures.ts';
import type { LeaderboardEntry } from './outcome.ts';
import type { Fold, Plan } from './plan.ts';

/** A trial that ran every fold, with each row's output from the fold that tested it. */
export interface Candidate extends EstimatorSpec {
  loss: number;
  outputs: Matrix;
}

export type Usage = Pick<LeaderboardEntry, 'trials' | 'fits' | 'diverged' | 'timedOut' | 'seconds'>;

export interface BracketResult extends Usage {
  family: string;
  /** Those among the batch's best few of this family on each kind of input. */
  candidates: Candidate[];
}

export type BatchResult = BracketResult[];

interface PreparedFold extends Fold {
  training: Training;
  scaled: Matrix;
  ratings: Float64Array;
}

interface RunningTrial extends Trial {
  /** Summed over the rows so far. */
  loss: number;
  /** One per fold so far. */
  outputs: Matrix[];
}

/**
 * Keeping the runners-up lets the nested estimate measure how much of a winner's lead was luck. With many rows there
 * is little luck, and their outputs are large.
 */
const candidatesKept = ({ rows }: Plan) => (rows.x.rows > 10_000 ? 1 : 3);
/** A fold may take this many times its even part of what is left, so that trials drop out gradually. */
const TAPER = 1.3;
/** Allows for rounding, so that a bracket with the budget for all its trials drops none. */
const SLACK = 1 + 1e-9;

const prepared = new WeakMap<Plan, PreparedFold[]>();

function preparedFolds(plan: Plan): PreparedFold[] {
  const { rows, target } = plan;
  const folds =
    prepared.get(plan) ??
    plan.folds.map((fold) => ({
      ...fold,
      training: trainingOn(someRows(rows, complement(fold.test, rows.x.rows)), fold, target),
      scaled: applyScaling(fold.scaling, takeRows(rows.x, fold.test)),
      ratings: take(rows.ratings, fold.test),
    }));
  prepared.set(plan, folds);
  return folds;
}

function predictAll(family: Family, states: unknown[], x: Matrix): Matrix[] {
  return family.predictChain?.(states, x) ?? states.map((state) => family.predict(state, x));
}

/** Fits one chain on one fold, and returns the trials that did not diverge. */
function runChain(
  plan: Plan,
  bracket: Bracket,
  chain: RunningTrial[],
  fold: PreparedFold,
  deadline: number,
): RunningTrial[] {
  const family = familyNamed(bracket.family);
  const context = fitContext(plan.seed, `${bracket.family} ${chain[0].outputs.length}`, deadline);
  context.checkTime();
  const { inputs } = chain[0];
  const settings = chain.map((trial) => trial.settings);
  const states = family.fit(fold.training.examples({ inputs, sample: bracket.sample }), settings, context);
  const predictions = predictAll(family, states, project(fold.projections[inputs], fold.scaled));
  return chain.filter((trial, position) => {
    if (!Number.isFinite(sum(predictions[position].data))) return false;
    const outputs = toOutputs(plan.target, fold.training.standardization, predictions[position]);
    trial.outputs.push(outputs);
    trial.loss += sum(lossesOf(plan.target, outputs, fold.ratings));
    return true;
  });
}

function candidateOf({ rows, target, folds }: Plan, { family, sample }: Bracket, trial: RunningTrial): Candidate {
  const outputs = zeros(rows.x.rows, outputWidth(target));
  const { cols } = outputs;
  folds.forEach(({ test }, f) => {
    const { data } = trial.outputs[f];
    for (let i = 0; i < test.length; i++) {
      for (let c = 0; c < cols; c++) outputs.data[test[i] * cols + c] = data[i * cols + c];
    }
  });
  const { inputs, settings, loss } = trial;
  return { family, inputs, settings, ...(sample && { sample }), loss: loss / outputs.rows, outputs };
}

function runBracket(plan: Plan, bracket: Bracket, deadline: number): BracketResult {
  const started = performance.now();
  const family = familyNamed(bracket.family);
  const costOf = (trials: readonly Trial[]) => foldCost(family, plan.shapes, trials, bracket.sample);
  const usage = { trials: bracket.trials.length, fits: 0, diverged: 0, timedOut: 0 };
  let running: RunningTrial[] = bracket.trials.map((trial) => ({ ...trial, loss: 0, outputs: [] }));
  let left = bracket.budget;
  preparedFolds(plan).forEach((fold, f) => {
    const remaining = plan.folds.length - f;
    if (f > 0) running = survivors(running, (left / remaining) * (remaining > 1 ? TAPER : SLACK), costOf);
    left -= costOf(running);
    running = chainsOf(family, running).flatMap((chain) => {
      try {
        const finite = runChain(plan, bracket, chain, fold, deadline);
        usage.fits += chain.length;
        usage.diverged += chain.length - finite.length;
        return finite;
      } catch (error) {
        if (!(error instanceof OutOfTime)) throw error;
        usage.timedOut += chain.length;
        return [];
      }
    });
    running.sort((a, b) => a.loss - b.loss);
  });
  const best = bestOfEach(running, ({ inputs }) => inputs, candidatesKept(plan));
  const candidates = best.map((trial) => candidateOf(plan, bracket, trial));
  return { family: bracket.family, ...usage, seconds: (performance.now() - started) / 1000, candidates };
}

/** `deadline` is in milliseconds since the epoch. Trials that it cuts short are counted, and the rest are kept. */
export function runBatch(plan: Plan, index: number, deadline: number): BatchResult {
  if (plan.holdout && index >= plan.batches.length) {
    return runBatch(plan.holdout.plan, index - plan.batches.length, deadline);
  }
  const results = plan.batches[index].map((bracket) => runBracket(plan, bracket, deadline));
  const all = results.flatMap(({ candidates }) => candidates);
  const kept = new Set(bestOfEach(all, estimatorKey, candidatesKept(plan)));
  return results.map((result) => ({
    ...result,
    candidates: result.candidates.filter((candidate) => kept.has(candidate)),
  }));
}
