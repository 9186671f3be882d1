import type { FitContext } from '../fit-context.ts';
import type { Matrix } from '../matrix.ts';
import type { Random } from '../random.ts';
import code from './generated/trees.ts';
import { f32, f64, i32, kernels, u8, withScratch } from './memory.ts';

type Kernel = (...values: (number | boolean)[]) => number;
type Name =
  | `set${'Rows' | 'Parameters' | 'Bins' | 'RandomCuts' | 'Growth' | 'Targets' | 'Gradients'}`
  | `${'pack' | 'sample' | 'bootstrap'}Rows`
  | 'binInput'
  | 'growTree'
  | 'applyLink'
  | 'addTree'
  | 'addTrees';
const kernel = kernels<Record<Name, Kernel>>(code);

export const MAX_BINS = 256;
/** Words before a node's outputs; assembly/trees/growth.ts has the layout. */
const NODE_HEAD = 3;
/** Finished trees leave the kernels' memory once they fill this many words. */
const BUFFER_WORDS = 32_768;

export interface Trees {
  nodes: Int32Array;
  /** Where each tree starts in `nodes`, and where the last one ends. */
  starts: Int32Array;
  /** Outputs of each tree. */
  outputs: number;
}

export interface TreeParameters {
  depth: number;
  /** The least total weight on either side of a split. */
  minWeight: number;
  lambda: number;
  /** Scales every leaf. */
  rate: number;
  /** The share of the inputs that each node tries. */
  inputShare: number;
  /** Bins per input; 0 draws thresholds at random instead. */
  bins: number;
  monotone: boolean;
}

/** What boosting's scores mean. */
export type Link = 'identity' | 'sigmoid' | 'softmax';

/** XGBoost doubles the softmax's Hessian, which makes its diagonal a bound on the whole. */
const CURVATURE: Record<Link, number> = { identity: 0, sigmoid: 1, softmax: 2 };

const padded = (inputs: number) => (inputs + 7) & ~7;

function packRows({ rows, cols, data }: Matrix): number {
  const packed = f32(rows * padded(cols)).byteOffset;
  withScratch(() => kernel().packRows(packed, f64(data).byteOffset, rows, cols));
  return packed;
}

/** Returns the most bins that any input has. */
function binInputs({ rows, cols }: Matrix, limit: number, cellWords: number): number {
  const codes = u8(rows * cols).byteOffset;
  const edges = f32(cols * MAX_BINS).byteOffset;
  const sorting = f32(2 * rows).byteOffset;
  let bins = 1;
  for (let input = 0; input < cols; input++)
    bins = Math.max(bins, kernel().binInput(input, sorting, limit, codes, edges));
  kernel().setBins(codes, edges, bins, f64(4 + (bins + 1) * cellWords).byteOffset);
  return bins;
}

/** Grows trees one after another on the same rows. It lives inside one `withScratch`, one at a time. */
class TreeBuilder {
  readonly packed: number;
  readonly #outputs: number;
  readonly #buffer: Int32Array;
  readonly #flushed: Int32Array[] = [];
  readonly #starts = [0];
  #used = 0;

  constructor(x: Matrix, outputs: number, parameters: TreeParameters) {
    const { rows, cols } = x;
    const cellWords = (outputs + 2) & ~1;
    const mostNodes = 2 * Math.min(rows, 2 ** parameters.depth);
    const tries = Math.max(1, Math.round(parameters.inputShare * cols));
    this.packed = packRows(x);
    this.#outputs = outputs;
    this.#buffer = i32(BUFFER_WORDS + mostNodes * (NODE_HEAD + outputs));
    const columns = f32(rows * cols).byteOffset;
    kernel().setRows(this.packed, columns, rows, cols, outputs, f64(rows * cellWords).byteOffset, i32(rows).byteOffset);
    kernel().setParameters(
      parameters.depth,
      Math.max(parameters.minWeight, 1e-6),
      parameters.lambda,
      parameters.rate,
      tries,
      parameters.monotone,
    );
    let histograms = 0;
    if (parameters.bins === 0) {
      kernel().setBins(0, 0, 0, 0);
      kernel().setRandomCuts(f32(rows * (outputs + 2)).byteOffset, f32(padded(cols)).byteOffset);
    } else {
      const bins = binInputs(x, parameters.bins, cellWords);
      const levels = Math.min(parameters.depth, Math.ceil(Math.log2(rows))) + 2;
      // Counting every input at once pays only if a node will try a good part of them.
      if (5 * tries >= cols) histograms = f64(levels * cols * bins * cellWords).byteOffset;
    }
    kernel().setGrowth(f64(mostNodes * cellWords).byteOffset, i32(Math.max(rows, cols)).byteOffset, histograms);
  }

  /** Grows a tree on the rows last sampled. Returns its address, which holds until the next one grows. */
  grow(rows: number, seed: number): number {
    if (this.#used > BUFFER_WORDS) this.#flush();
    const address = this.#buffer.byteOffset + 4 * this.#used;
    const words = kernel().growTree(address, rows, seed) * (NODE_HEAD + this.#outputs);
    this.#used += words;
    this.#starts.push(this.#starts[this.#starts.length - 1] + words);
    return address;
  }

  #flush(): void {
    this.#flushed.push(this.#buffer.slice(0, this.#used));
    this.#used = 0;
  }

  finish(): Trees {
    this.#flush();
    const nodes = new Int32Array(this.#starts[this.#starts.length - 1]);
    let filled = 0;
    for (const buffer of this.#flushed) {
      nodes.set(buffer, filled);
      filled += buffer.length;
    }
    return { nodes, starts: new Int32Array(this.#starts), outputs: this.#outputs };
  }
}

export interface Ensemble {
  /** Trees in a forest, or rounds of boosting. */
  count: number;
  /** Rows drawn for each tree, as a share of all rows. */
  rowShare: number;
  context: FitContext;
}

/** Seeds for each tree's rows and splits. A tree's seeds do not depend on how many trees follow it. */
function seeds(random: Random): () => number {
  let seed = random.below(2 ** 32) | 0;
  return () => {
    seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) | 0;
    return seed;
  };
}

const rowsDrawn = (x: Matrix, share: number) => Math.max(1, Math.round(share * x.rows));

/** Independent trees whose leaves hold the mean of each column of `targets`. */
export function growForest(
  x: Matrix,
  targets: Matrix,
  parameters: TreeParameters,
  ensemble: Ensemble,
  bootstrap: boolean,
): Trees {
  return withScratch(() => {
    const builder = new TreeBuilder(x, targets.cols, parameters);
    const targetsAt = f64(targets.data).byteOffset;
    const draws = rowsDrawn(x, ensemble.rowShare);
    const nextSeed = seeds(ensemble.context.random('trees'));
    for (let tree = 0; tree < ensemble.count; tree++) {
      if (tree % 8 === 0) ensemble.context.checkTime();
      let rows = draws;
      if (bootstrap) rows = kernel().bootstrapRows(draws, nextSeed());
      else kernel().sampleRows(draws, nextSeed());
      kernel().setTargets(targetsAt, rows, bootstrap);
      builder.grow(rows, nextSeed());
    }
    return builder.finish();
  });
}

function repeatRow(row: Float64Array, count: number): Float64Array<ArrayBufferLike> {
  const repeated = f64(count * row.length);
  if (count > 0) repeated.set(row);
  for (let filled = row.length; filled < repeated.length; filled *= 2) repeated.copyWithin(filled, 0, filled);
  return repeated;
}

/** Each round adds one tree per column of `targets`, a Newton step from scores that start at `base`. */
export function boost(
  x: Matrix,
  targets: Matrix,
  parameters: TreeParameters,
  ensemble: Ensemble,
  link: Link,
  base: Float64Array,
): Trees {
  return withScratch(() => {
    const { rows, cols: columns } = targets;
    const builder = new TreeBuilder(x, 1, parameters);
    const targetsAt = f64(targets.data).byteOffset;
    const scores = repeatRow(base, rows).byteOffset;
    const fitted = link === 'identity' ? scores : f64(rows * columns).byteOffset;
    const draws = rowsDrawn(x, ensemble.rowShare);
    const nextSeed = seeds(ensemble.context.random('trees'));
    const { applyLink, setGradients, sampleRows, addTree } = kernel();
    for (let round = 0; round < ensemble.count; round++) {
      if (round % 32 === 0) ensemble.context.checkTime();
      if (link !== 'identity') applyLink(fitted, scores, rows, columns, link === 'softmax');
      for (let column = 0; column < columns; column++) {
        setGradients(targetsAt, fitted, columns, column, CURVATURE[link]);
        sampleRows(draws, nextSeed());
        const tree = builder.grow(draws, nextSeed());
        addTree(scores + 8 * column, columns, tree, 1, parameters.depth, builder.packed, rows, x.cols);
      }
    }
    return builder.finish();
  });
}

export const treeCount = (trees: Trees) => trees.starts.length - 1;

/** A view of the first trees, not a copy. */
export function firstTrees({ nodes, starts, outputs }: Trees, count: number): Trees {
  return { nodes: nodes.subarray(0, starts[count]), starts: starts.subarray(0, count + 1), outputs };
}

/**
 * `base` plus the trees' outputs, through the link, for each of several prefixes of one sequence of trees. Each
 * tree is walked once, to `depth` at most.
 */
export function sumTrees(
  prefixes: readonly Trees[],
  x: Matrix,
  base: Float64Array,
  depth: number,
  link: Link,
): Matrix[] {
  return withScratch(() => {
    const ascending = [...prefixes.entries()].sort(([, a], [, b]) => treeCount(a) - treeCount(b));
    const [, longest] = ascending[ascending.length - 1];
    const [nodes, starts] = [i32(longest.nodes).byteOffset, i32(longest.starts).byteOffset];
    const packed = packRows(x);
    const { rows } = x;
    const cols = base.length;
    const scores = repeatRow(base, rows);
    const linked = link === 'identity' ? scores : f64(scores.length);
    const sums: Matrix[] = [];
    let from = 0;
    for (const [position, trees] of ascending) {
      const to = treeCount(trees);
      kernel().addTrees(scores.byteOffset, cols, nodes, starts, from, to, trees.outputs, depth, packed, rows, x.cols);
      if (link !== 'identity') kernel().applyLink(linked.byteOffset, scores.byteOffset, rows, cols, link === 'softmax');
      sums[position] = { rows, cols, data: linked.slice() };
      from = to;
    }
    return sums;
  });
}
