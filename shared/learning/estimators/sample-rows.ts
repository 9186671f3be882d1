import { range } from '../../numerics/matrix.ts';
import type { Random } from '../../numerics/random.ts';

/** Positions of all the rows, or of a random `limit` of them, ascending. */
export function sampleRows(rows: number, limit: number, random: Random): Int32Array {
  return rows <= limit ? range(rows) : random.shuffle(range(rows)).slice(0, limit).sort();
}
