import { anfisKernel, call } from '../../../numerics/kernels/anfis.ts';
import { gram, multiply, multiplyInKernel, solveEach, transpose } from '../../../numerics/kernels/dense.ts';
import { kernelMatrix } from '../../../numerics/kernels/memory.ts';
import { solveRidge } from '../../../numerics/kernels/ridge.ts';
import { type Matrix, zeros } from '../../../numerics/matrix.ts';
import { type Grid, ruleCount, termCount } from './partition.ts';

/**
 * Every rule's linear function. In primal form `weights` is (outputs · terms) × rules. In dual form it is
 * landmarks × outputs, and the functions are that combination of the landmarks' features.
 */
export interface Consequents {
  weights: Matrix;
  landmarks: Matrix | null;
}

/** Ridge least squares for fixed premises. Its matrices last until the enclosing `withScratch` ends. */
export interface Solution {
  consequents: Consequents;
  /** Outputs minus targets. */
  errors: Matrix;
  /** Derivatives of half the squared error by each row's memberships, with the consequents held fixed. */
  membershipGradients(): Matrix;
}

export interface Problem {
  grid: Grid;
  features: Matrix;
  targets: Matrix;
  ridge: number;
}

/** Keeps the landmarks' equations solvable when some of them coincide. */
const JITTER = 1e-11;

export const pairsOf = (count: number) => (count * (count + 1)) / 2;

export const firstRows = ({ cols, data }: Matrix, rows: number): Matrix => ({
  rows,
  cols,
  data: data.slice(0, rows * cols),
});

/** Adds `scale` · b to a. */
export function addTo(a: Matrix, b: Matrix, scale: number): Matrix {
  const [target, source] = [a.data, b.data];
  for (let i = 0; i < target.length; i++) target[i] += scale * source[i];
  return a;
}

const emptyGradients = ({ grid, features }: Problem) => kernelMatrix(features.rows, grid.axes.length * grid.functions);

function fireRules(grid: Grid, features: Matrix): Matrix {
  const strengths = kernelMatrix(features.rows, ruleCount(grid));
  call('fireRules', strengths, features, features.rows, strengths.cols);
  return strengths;
}

function timesTerms({ grid, features }: Problem, values: Matrix): Matrix {
  const products = kernelMatrix(values.rows, values.cols * termCount(grid));
  call('timesTerms', products, values, values.cols, features, values.rows);
  return products;
}

function primalOutputs(grid: Grid, features: Matrix, strengths: Matrix, weights: Matrix): Matrix {
  const outputs = kernelMatrix(features.rows, weights.rows / termCount(grid));
  call('applyToTerms', outputs, multiplyInKernel(strengths, transpose(weights)), outputs.cols, features, features.rows);
  return firstRows(outputs, outputs.rows);
}

/** Only its upper triangle is filled. */
function primalGram({ grid, features }: Problem): Matrix {
  const [rules, terms] = [ruleCount(grid), termCount(grid)];
  const moments = kernelMatrix(pairsOf(terms), pairsOf(grid.functions) ** grid.axes.length);
  const scratch = kernelMatrix(anfisKernel().GRAM_BLOCK.value + grid.axes.length, moments.rows + moments.cols);
  const products = kernelMatrix(rules * terms, rules * terms);
  call('addMoments', moments, moments.cols, features, features.rows, scratch);
  call('spreadMoments', products, moments, moments.cols, rules, scratch);
  return products;
}

/** The design matrix's first rows, transposed, times these values: (outputs · terms) × rules. */
function sumByRule(problem: Problem, values: Matrix, strengths: Matrix): Matrix {
  return multiply(transpose(timesTerms(problem, values)), { ...strengths, rows: values.rows });
}

function gradientsByRule(problem: Problem, strengths: Matrix, weights: Matrix, errors: Matrix): Matrix {
  const { features } = problem;
  const membershipGradients = emptyGradients(problem);
  const byRule = multiplyInKernel(timesTerms(problem, errors), weights);
  call('primalGradients', membershipGradients, byRule, strengths, features, features.rows, strengths.cols);
  return membershipGradients;
}

export function solvePrimal(problem: Problem): Solution {
  const { grid, features, targets, ridge } = problem;
  const strengths = fireRules(grid, features);
  const sides = sumByRule(problem, targets, strengths);
  const products = primalGram(problem);
  const { data } = solveRidge(products, { rows: targets.cols, cols: products.cols, data: sides.data }, ridge);
  const weights = { ...sides, data };
  const errors = addTo(primalOutputs(grid, features, strengths, weights), targets, -1);
  return {
    consequents: { weights, landmarks: null },
    errors,
    membershipGradients: () => gradientsByRule(problem, strengths, weights, errors),
  };
}

function panelsOf(matrix: Matrix): Matrix {
  const panels = kernelMatrix(matrix.rows, matrix.cols);
  call('packPanels', panels, matrix, matrix.rows, matrix.cols);
  return panels;
}

function ruleKernel(features: Matrix, panels: Matrix, upper: boolean): Matrix {
  const kernel = kernelMatrix(features.rows, panels.rows);
  call('ruleKernel', kernel, features, features.rows, panels, panels.rows, Number(upper));
  return kernel;
}

function fitAllRows({ targets, ridge }: Problem, kernel: Matrix) {
  const weights = transpose(solveRidge(kernel, transpose(targets), ridge));
  return { weights, errors: addTo(zeros(weights.rows, weights.cols), weights, -ridge) };
}

/** The Nyström approximation: (KᵀK + ridge · K among the landmarks) · weights = Kᵀ · targets. */
function fitLandmarks({ targets, ridge }: Problem, kernel: Matrix) {
  const products = addTo(gram(kernel), kernel, ridge);
  const weights = transpose(solveEach(products, multiply(transpose(targets), kernel), JITTER * products.data[0]));
  return { weights, errors: addTo(multiply(kernel, weights), targets, -1) };
}

/** The first `count` rows (a multiple of 8) are the landmarks. If that is all of them, the solution is exact. */
export function solveDual(problem: Problem, count: number): Solution {
  const { grid, features } = problem;
  const exact = count >= features.rows;
  const landmarks = firstRows(features, Math.min(count, features.rows));
  const panels = panelsOf(landmarks);
  const kernel = ruleKernel(features, panels, exact);
  const { weights, errors } = (exact ? fitAllRows : fitLandmarks)(problem, kernel);
  function membershipGradients(): Matrix {
    // With few rules, writing out their consequents is quicker than visiting every pair of rows.
    if (2 * ruleCount(grid) <= landmarks.rows) {
      const strengths = fireRules(grid, features);
      return gradientsByRule(problem, strengths, sumByRule(problem, weights, strengths), errors);
    }
    if (exact) call('mirrorKernel', kernel, kernel.rows);
    const sums = emptyGradients(problem);
    call(
      'addDualGradients',
      sums,
      kernel,
      features,
      errors,
      kernel.rows,
      panels,
      panelsOf(weights),
      kernel.cols,
      errors.cols,
    );
    return sums;
  }
  return { consequents: { weights, landmarks }, errors, membershipGradients };
}

/** Layers 4 and 5: the rules' conclusions, weighted by their firing strengths. */
export function ruleOutputs(grid: Grid, { weights, landmarks }: Consequents, features: Matrix): Matrix {
  return landmarks
    ? multiply(ruleKernel(features, panelsOf(landmarks), false), weights)
    : primalOutputs(grid, features, fireRules(grid, features), weights);
}
