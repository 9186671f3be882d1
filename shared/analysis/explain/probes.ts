import { type Matrix, zeros } from '../../numerics/matrix.ts';

/** A score per row of indicators. A row's score never depends on the other rows. */
export type Predict = (x: Matrix) => Float64Array;

/** The probes of a model grow with the square of its indicators, so only about this many values are held at once. */
const VALUES_AT_ONCE = 2_000_000;

function predictTogether(predict: Predict, blocks: readonly Matrix[]): Float64Array[] {
  if (blocks.length === 0) return [];
  const stacked = zeros(
    blocks.reduce((rows, block) => rows + block.rows, 0),
    blocks[0].cols,
  );
  let filled = 0;
  const starts = blocks.map((block) => {
    stacked.data.set(block.data, filled * stacked.cols);
    filled += block.rows;
    return filled - block.rows;
  });
  const scores = predict(stacked);
  return blocks.map((block, b) => scores.subarray(starts[b], starts[b] + block.rows));
}

/** Takes many blocks to a call, because a model's cost per call can outweigh its cost per row. */
export function predictEach(predict: Predict, blocks: Iterable<Matrix>): Float64Array[] {
  const scores: Float64Array[] = [];
  const batch: Matrix[] = [];
  let values = 0;
  for (const block of blocks) {
    batch.push(block);
    values += block.data.length;
    if (values < VALUES_AT_ONCE) continue;
    scores.push(...predictTogether(predict, batch.splice(0)));
    values = 0;
  }
  return [...scores, ...predictTogether(predict, batch)];
}

/** A copy of `x` in which one indicator's values are replaced. */
export function withColumn(x: Matrix, column: number, replace: (value: number, row: number) => number): Matrix {
  const data = x.data.slice();
  for (let i = 0; i < x.rows; i++) data[i * x.cols + column] = replace(data[i * x.cols + column], i);
  return { ...x, data };
}

/** The middle item of each of `count` equal parts; all the items if there are no more. */
export function evenlySpaced<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, part) => items[Math.floor(((part + 0.5) * items.length) / count)]);
}
