import type { AnswerCounts, PackedCounts } from './dataset.ts';

export const packCounts = (counts: AnswerCounts): PackedCounts => counts.flat();

export function unpackCounts(packed: PackedCounts | null | undefined): AnswerCounts | null {
  return packed ? Array.from({ length: packed.length / 2 }, (_, i) => [packed[2 * i], packed[2 * i + 1]]) : null;
}

export const studentsIn = (counts: AnswerCounts): number => counts.reduce((total, [, students]) => total + students, 0);
