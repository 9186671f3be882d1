/** Fits exactly the trials that it is given on a comparison's splits, outside the search and its budget. */
import type { FitContext } from '../../numerics/fit-context.ts';
import type { Matrix } from '../../numerics/matrix.ts';
import { argmax, sum } from '../../numerics/stats.ts';
import type { Split, Splits } from '../compare/splits.ts';
import type { Family, Settings } from '../estimators/family.ts';
import type { InputKind } from '../inputs/input-kind.ts';
import { applyScaling, project } from '../inputs/scaling.ts';
import { repeatRow, type Target, toOutputs } from '../model/learned.ts';
import { lossesOf } from '../search/measures.ts';
import type { RatedRows } from '../training/rated-rows.ts';
import { averageOutput, fitContext, type Training, trainingOn } from '../training/training.ts';

export interface Trial {
  family: Family;
  inputs: InputKind;
  settings: Settings;
}

/** A trial, fitted on one split. */
export interface Fit {
  trial: Trial;
  train: RatedRows;
  test: RatedRows;
  /** From the indicators as they are given. A model that has diverged predicts the average rating. */
  predict(x: Matrix): Matrix;
  /** CPU seconds to predict the test rows. */
  testingSeconds(): number;
}

/** Quick work is repeated for this many seconds, since the clock is too coarse to time it once. */
const MIN_TIMING = 0.001;
/** Work that takes fewer seconds is timed three times, since compilation and garbage collection count as CPU time too. */
const SHORT_WORK = 0.05;

function timeOnce(work: () => void): number {
  const start = process.cpuUsage();
  for (let repeats = 1; ; repeats++) {
    work();
    const { user, system } = process.cpuUsage(start);
    if (user + system >= 1e6 * MIN_TIMING) return (user + system) / 1e6 / repeats;
  }
}

function cpuSeconds(work: () => void): number {
  const first = timeOnce(work);
  return first < SHORT_WORK ? Math.min(first, timeOnce(work), timeOnce(work)) : first;
}

const keyOf = ({ family, inputs, settings }: Trial) => JSON.stringify([family.name, inputs, settings]);

/** Of trials of one family. */
const chainsOf = (trials: readonly Trial[]) => [
  ...Map.groupBy(trials, ({ family, inputs, settings }) => `${inputs} ${family.chain(settings)}`).values(),
];

export class Experiment {
  readonly target: Target;
  readonly splits: (Split & { training: Training })[];
  readonly overlap: number;
  readonly ratings: number;
  readonly #fits = new Map<string, Fit>();
  readonly #losses = new Map<string, Float64Array>();

  constructor({ dataset, count, overlap, prepare }: Splits) {
    this.splits = Array.from({ length: count }, (_, index) => {
      const split = prepare(index);
      return { ...split, training: trainingOn(split.plan.rows, split.plan.whole, split.plan.target) };
    });
    this.target = this.splits[0].plan.target;
    this.overlap = overlap;
    this.ratings = dataset.evaluations.length;
  }

  /** The two sides of a claim get the same random numbers where they ask for the same. */
  #train(chain: readonly Trial[], index: number, record?: FitContext['record']): unknown[] {
    const [{ family, inputs }] = chain;
    const { plan, training } = this.splits[index];
    const context = { ...fitContext(plan.seed, `claims ${index}`), record };
    return family.fit(
      training.examples({ inputs }),
      chain.map(({ settings }) => settings),
      context,
    );
  }

  #inputsOf(inputs: InputKind, index: number, x: Matrix): Matrix {
    const { scaling, projections } = this.splits[index].plan.whole;
    return project(projections[inputs], applyScaling(scaling, x));
  }

  #outputsOf(predicted: Matrix, index: number): Matrix {
    const { plan, training } = this.splits[index];
    if (Number.isFinite(sum(predicted.data))) return toOutputs(this.target, training.standardization, predicted);
    return repeatRow(averageOutput(plan.rows.ratings, this.target), predicted.rows);
  }

  /** With `record`, it is fitted even if it has been before. */
  fit(trial: Trial, index: number, record?: FitContext['record']): Fit {
    const key = `${index} ${keyOf(trial)}`;
    const known = this.#fits.get(key);
    if (known && !record) return known;
    const { family, inputs } = trial;
    const { plan, test } = this.splits[index];
    const [state] = this.#train([trial], index, record);
    const fit: Fit = {
      trial,
      train: plan.rows,
      test,
      predict: (x) => this.#outputsOf(family.predict(state, this.#inputsOf(inputs, index, x)), index),
      testingSeconds: () => {
        const x = this.#inputsOf(inputs, index, test.x);
        return cpuSeconds(() => family.predict(state, x));
      },
    };
    this.#fits.set(key, fit);
    return fit;
  }

  /** Records each trial's loss on each rated row, summed over the splits that test the row. */
  #measureChain(chain: readonly Trial[], isOnlyTrial: boolean): void {
    const [{ family, inputs }] = chain;
    const totals = chain.map(() => new Float64Array(this.ratings));
    const outputsOn = (index: number, x: Matrix) => {
      // Only a trial that is sure to be chosen keeps its fits.
      if (isOnlyTrial) return [this.fit(chain[0], index).predict(x)];
      const [states, projected] = [this.#train(chain, index), this.#inputsOf(inputs, index, x)];
      const predictions =
        family.predictChain?.(states, projected) ?? states.map((state) => family.predict(state, projected));
      return predictions.map((predicted) => this.#outputsOf(predicted, index));
    };
    this.splits.forEach(({ test, positions }, index) => {
      outputsOn(index, test.x).forEach((outputs, t) => {
        const losses = lossesOf(this.target, outputs, test.ratings);
        for (let i = 0; i < losses.length; i++) totals[t][positions[i]] += losses[i];
      });
    });
    for (const [t, trial] of chain.entries()) this.#losses.set(keyOf(trial), totals[t]);
  }

  /** For each split, the trial with the least loss on the rows that other splits test and this one does not. */
  tune(trials: readonly Trial[]): Fit[] {
    for (const chain of chainsOf(trials.filter((trial) => !this.#losses.has(keyOf(trial)))))
      this.#measureChain(chain, trials.length === 1);
    const losses = trials.flatMap((trial) => this.#losses.get(keyOf(trial)) ?? []);
    return this.splits.map(({ positions }, index) => {
      const tested = new Set(positions);
      const merits = losses.map((byRow) => -sum(byRow.filter((_, i) => !tested.has(i))));
      return this.fit(trials[argmax(merits)], index);
    });
  }

  /** CPU seconds to fit every trial once on a split. */
  trainingSeconds(trials: readonly Trial[], index: number): number {
    return sum(chainsOf(trials).map((chain) => cpuSeconds(() => this.#train(chain, index))));
  }
}
