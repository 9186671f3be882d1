import { call } from '../../../numerics/kernels/anfis.ts';
import { multiply } from '../../../numerics/kernels/dense.ts';
import { withScratch } from '../../../numerics/kernels/memory.ts';
import { fromRows, type Matrix, rowOf, takeRows, zeros } from '../../../numerics/matrix.ts';
import { clamp, mean } from '../../../numerics/stats.ts';
import type { FuzzyRule, MembershipCurve } from '../family.ts';
import { evenlySpaced } from '../fuzzy/clusters.ts';
import { sampleCurve } from '../fuzzy/curves.ts';
import { addTo, ruleOutputs } from './consequents.ts';
import type { AnfisState } from './hybrid.ts';
import { fuzzify, loadRows, positionOn, type Rows, termsOf, useGrid } from './partition.ts';

/** Rows predicted at a time, which bounds the memory for their kernel or firing strengths. */
const BLOCK = 512;
/** Keeps every grade's probability above zero. */
const MIN_PROBABILITY = 1e-3;
/** Rules are ranked on at most this many evenly spaced rows. */
const RANKING_ROWS = 2000;
const MIN_BEAM = 32;

/** Least squares on 0/1 targets gives rows that sum to 1, but may hold negative values. */
function toProbabilities({ cols, data }: Matrix): void {
  for (let start = 0; start < data.length; start += cols) {
    let total = 0;
    for (let k = start; k < start + cols; k++) {
      data[k] = Math.max(data[k], MIN_PROBABILITY);
      total += data[k];
    }
    for (let k = start; k < start + cols; k++) data[k] /= total;
  }
}

function infer(
  { grid, shared, consequents, grades }: AnfisState,
  x: Matrix,
  setMemberships: (rows: Rows) => void,
): Matrix {
  return withScratch(() => {
    const terms = termsOf(grid.standardizer, x);
    const rows = loadRows(grid, x, terms);
    setMemberships(rows);
    const outputs = addTo(multiply(terms, shared), ruleOutputs(grid, consequents, rows.features), 1);
    if (grades) toProbabilities(outputs);
    return outputs;
  });
}

export function predictAnfis(state: AnfisState, x: Matrix): Matrix {
  const outputs = zeros(x.rows, state.shared.cols);
  for (let first = 0; first < x.rows; first += BLOCK) {
    const data = x.data.subarray(first * x.cols, (first + BLOCK) * x.cols);
    const block = { rows: data.length / x.cols, cols: x.cols, data };
    outputs.data.set(infer(state, block, (rows) => fuzzify(rows, state.premises)).data, first * outputs.cols);
  }
  return outputs;
}

/** A beam search, input by input: a rule is never stronger than its first few premises are. */
function strongestRules({ grid, premises }: AnfisState, x: Matrix, count: number) {
  const { cols, data } = withScratch(() => {
    const rows = loadRows(grid, x, termsOf(grid.standardizer, x));
    fuzzify(rows, premises);
    return { cols: rows.features.cols, data: rows.features.data.slice() };
  });
  let beam = [{ choices: [] as number[], firing: new Float64Array(x.rows).fill(1), strength: 1 }];
  for (let j = 0; j < grid.axes.length; j++) {
    const longer = beam.flatMap((rule) =>
      Array.from({ length: grid.functions }, (_, a) => {
        const choice = j * grid.functions + a;
        const firing = rule.firing.map((value, i) => value * data[i * cols + choice]);
        return { choices: [...rule.choices, choice], firing, strength: mean(firing) };
      }),
    );
    beam = longer.sort((a, b) => b.strength - a.strength).slice(0, Math.max(MIN_BEAM, 2 * count));
  }
  return beam.slice(0, count);
}

function curveOf({ grid, premises }: AnfisState, choice: number): MembershipCurve {
  const axis = grid.axes[Math.floor(choice / grid.functions)];
  const parameters = { rows: 1, cols: premises.cols, data: rowOf(premises, choice) };
  const top = premises.cols === 2 ? parameters.data[0] : mean(parameters.data.subarray(1, -1));
  useGrid(grid);
  return sampleCurve(axis.input, axis.low + axis.span * clamp(top, 0, 1), (value) =>
    withScratch(() => call('membership', positionOn(axis, value), parameters, choice % grid.functions)),
  );
}

export function anfisRules(state: AnfisState, x: Matrix, count: number): FuzzyRule[] {
  const sample = takeRows(x, evenlySpaced(x.rows, RANKING_ROWS));
  return strongestRules(state, sample, count).map(({ choices, strength }) => {
    const premises = choices.map((choice) => curveOf(state, choice));
    const centre = [...state.grid.standardizer.centres];
    for (const { input, peak } of premises) centre[input] = peak;
    const conclusion = infer(state, fromRows([centre]), ({ features }) => {
      for (const choice of choices) features.data[choice] = 1;
    });
    return { strength, premises, conclusion: [...conclusion.data] };
  });
}
