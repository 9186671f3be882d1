import { dense, gram, multiply, transpose } from '../../../numerics/kernels/dense.ts';
import { addressOf, f64, kernelMatrix, withScratch } from '../../../numerics/kernels/memory.ts';
import { type Matrix, range, takeRows } from '../../../numerics/matrix.ts';

/** The multinomial logistic loss and its derivatives, which are taken at the weights last given to `loss`. */
export interface CrossEntropy {
  /** Summed over the rows. `weights` is columns × grades. */
  loss(weights: Matrix): number;
  /** Laid out like the weights. */
  gradient(): Float64Array;
  /** For each pair of grades a < b, Xᵀ diag(pₐ pᵦ) X, estimated from every `stride`-th row. */
  curvatures(stride: number): { a: number; b: number; block: Float64Array }[];
}

/** It lasts until the enclosing `withScratch` ends. */
export function crossEntropy(design: Matrix, y: Float64Array, classes: number): CrossEntropy {
  const { rows, cols } = design;
  const labels = f64(y).byteOffset;
  const columns = kernelMatrix(cols, rows);
  dense().transposed(columns.data.byteOffset, addressOf(design.data), rows, cols);
  const probabilities = kernelMatrix(classes, rows).data;
  const byGrade = { rows: classes, cols: rows, data: probabilities };
  for (let i = 0; i < rows; i++) probabilities[y[i] * rows + i] = 1;
  const observed = multiply(byGrade, design).data;
  let sample = { stride: 1, positions: range(rows), design };
  return {
    loss: (weights) =>
      withScratch(() => {
        const [out, slopes] = [probabilities.byteOffset, addressOf(transpose(weights).data)];
        dense().multiply(out, slopes, columns.data.byteOffset, classes, rows, cols);
        return dense().softmaxLoss(out, classes, labels, rows);
      }),
    gradient() {
      const expected = multiply(byGrade, design);
      return transpose({ ...expected, data: expected.data.map((total, w) => total - observed[w]) }).data;
    },
    curvatures(stride) {
      if (stride !== sample.stride) {
        const positions = range(Math.ceil(rows / stride)).map((i) => i * stride);
        sample = { stride, positions, design: stride > 1 ? takeRows(design, positions) : design };
      }
      const { positions } = sample;
      const weights = new Float64Array(positions.length);
      const blocks = [];
      for (let a = 0; a < classes; a++) {
        for (let b = a + 1; b < classes; b++) {
          for (let i = 0; i < positions.length; i++) {
            weights[i] = stride * probabilities[a * rows + positions[i]] * probabilities[b * rows + positions[i]];
          }
          blocks.push({ a, b, block: gram(sample.design, weights).data });
        }
      }
      return blocks;
    },
  };
}
