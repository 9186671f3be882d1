import type { AnswerCounts, PackedCounts } from './dataset.ts';

/** Into an array of just that length, since one that has grown keeps spare room. */
export function packCounts(counts: AnswerCounts): PackedCounts {
  const packed = new Array<number>(2 * counts.length);
  for (let i = 0; i < packed.length; i++) packed[i] = counts[i >> 1][i & 1];
  return packed;
}

export function unpackCounts(packed: PackedCounts | null | undefined): AnswerCounts | null {
  return packed ? Array.from({ length: packed.length / 2 }, (_, i) => [packed[2 * i], packed[2 * i + 1]]) : null;
}

/** The sum, over the students, of a function of their answer. */
export function sumOverStudents(packed: PackedCounts, term: (answer: number) => number): number {
  let total = 0;
  for (let i = 0; i < packed.length; i += 2) total += packed[i + 1] * term(packed[i]);
  return total;
}

export const studentsInPacked = (packed: PackedCounts): number => sumOverStudents(packed, () => 1);

export function meanOfCounts(packed: PackedCounts): number {
  return packed.length === 2 ? packed[0] : sumOverStudents(packed, (answer) => answer) / studentsInPacked(packed);
}

export const studentsIn = (counts: AnswerCounts): number => counts.reduce((total, [, students]) => total + students, 0);
