import type { Matrix } from '../matrix.ts';
import type { Random } from '../random.ts';
import { transpose } from './dense.ts';
import code from './generated/clusters.ts';
import { f64, i32, kernels, withScratch } from './memory.ts';

const kernel = kernels<{
  seedRandom(seed: number): void;
  setPoints(x: number, columns: number, rows: number, inputs: number): void;
  setAssignment(clusters: number, nearest: number, distances: number): void;
  assign(centres: number, count: number): number;
  seedCentres(centres: number, count: number): number;
  lloyd(centres: number, count: number, sums: number, rounds: number, tolerance: number): void;
}>(code);

export interface Clustering {
  centres: Matrix;
  /** Each row's nearest centre, and its squared distance from there. */
  clusters: Int32Array;
  distances: Float64Array;
}

/** A round that lowers the squared distances by less than this share is the last. */
const TOLERANCE = 3e-3;

function clustering(x: Matrix, findCentres: () => Matrix): Clustering {
  return withScratch(() => {
    const [clusters, distances] = [i32(x.rows), f64(x.rows)];
    kernel().setPoints(f64(x.data).byteOffset, f64(transpose(x).data).byteOffset, x.rows, x.cols);
    kernel().setAssignment(clusters.byteOffset, distances.byteOffset, f64(x.rows).byteOffset);
    const centres = findCentres();
    return { centres, clusters: clusters.slice(), distances: distances.slice() };
  });
}

/** Lloyd's algorithm from a k-means++ start. There are fewer centres than `count` if there are fewer distinct rows. */
export function findClusters(x: Matrix, count: number, rounds: number, random: Random): Clustering {
  return clustering(x, () => {
    const centres = f64(count * x.cols);
    kernel().seedRandom(random.below(2 ** 31));
    const found = kernel().seedCentres(centres.byteOffset, count);
    kernel().lloyd(centres.byteOffset, found, f64(found * (x.cols + 1)).byteOffset, rounds, TOLERANCE);
    return { rows: found, cols: x.cols, data: centres.slice(0, found * x.cols) };
  });
}

export function assignClusters(x: Matrix, centres: Matrix): Clustering {
  return clustering(x, () => {
    kernel().assign(f64(centres.data).byteOffset, centres.rows);
    return centres;
  });
}
