/** The mean, the spread and the counts of one column's answers in each evaluation. */
import { meanOfCounts, studentsInPacked, sumOverStudents } from '../../domain/answer-counts.ts';
import { unique } from '../../domain/common/collections.ts';
import type { PackedCounts } from '../../domain/dataset.ts';
import { mean, variance } from '../../numerics/stats.ts';
import type { Group } from './groups.ts';
import type { NumericColumn } from './numeric-column.ts';

/** A column with more distinct answers, such as marks out of 100, has no distribution worth showing. */
const MOST_ANSWERS = 11;

/** One entry per group. NaN stands for no value. A column that holds only means has nothing in the other lists. */
export interface Summary {
  means: Float64Array;
  spreads: Float64Array;
  /** How many students answered; 0 where the file does not say. */
  sizes: Uint32Array;
  counts: (PackedCounts | null)[];
}

/** A column's answers in some rows. They are sorted, so that sums are the same to the last bit in any order of rows. */
export function answersIn(
  { column, values }: NumericColumn,
  rows: readonly number[],
  buffer: Float64Array,
): Float64Array {
  let count = 0;
  for (const row of rows) {
    const value = values[column.code(row)];
    if (!Number.isNaN(value)) buffer[count++] = value;
  }
  return buffer.subarray(0, count).sort();
}

/** The mean of sorted values. If all are equal it is exactly that value, with no rounding error. */
export function averageOf(values: ArrayLike<number>): number | null {
  if (values.length === 0) return null;
  return values[0] === values[values.length - 1] ? values[0] : mean(values);
}

/** Counts the answers in some rows. Undefined for a column with too many distinct answers. */
function answerCounter({ column, values }: NumericColumn): ((rows: readonly number[]) => PackedCounts) | undefined {
  const answers = unique(values.filter((value) => !Number.isNaN(value)).sort());
  if (answers.length > MOST_ANSWERS) return undefined;
  // Slot 0 takes the rows without an answer.
  const slots = Uint8Array.from(values, (value) => answers.indexOf(value) + 1);
  const students = new Uint32Array(answers.length + 1);
  return (rows) => {
    students.fill(0);
    for (const row of rows) students[slots[column.code(row)]]++;
    const packed: PackedCounts = [];
    for (let i = 0; i < answers.length; i++) if (students[i + 1] > 0) packed.push(answers[i], students[i + 1]);
    return packed;
  };
}

/** Each student's answer, in ascending order. */
function writeOut(packed: PackedCounts, buffer: Float64Array): Float64Array {
  let end = 0;
  for (let i = 0; i < packed.length; i += 2) {
    for (let left = packed[i + 1]; left > 0; left--) buffer[end++] = packed[i];
  }
  return buffer.subarray(0, end);
}

function spreadOfCounts(counts: PackedCounts): number {
  const [centre, students] = [meanOfCounts(counts), studentsInPacked(counts)];
  const squares = sumOverStudents(counts, (answer) => (answer - centre) ** 2);
  return students > 1 ? Math.sqrt(squares / (students - 1)) : Number.NaN;
}

export interface Summariser {
  /** Whether any of the groups gets counts of its answers. */
  hasCounts(groups: readonly Group[]): boolean;
  summarise(groups: readonly Group[]): Summary;
}

/** `areResponses` says that each row is one student. A column at a time stays in the processor's cache. */
export function summariserOf(numbers: NumericColumn, buffer: Float64Array, areResponses: boolean): Summariser {
  const { column, values } = numbers;
  const stated = column.distributions?.areShares ? undefined : column.distributions?.counts;
  const count = areResponses ? answerCounter(numbers) : undefined;
  function summarise(groups: readonly Group[]): Summary {
    const details = areResponses || stated || groups.some(({ rows }) => rows.length > 1) ? groups.length : 0;
    const [means, spreads] = [groups.length, details].map((length) => new Float64Array(length).fill(Number.NaN));
    const [sizes, counts] = [new Uint32Array(details), new Array<PackedCounts | null>(details).fill(null)];
    for (let i = 0; i < groups.length; i++) {
      const { rows } = groups[i];
      if (rows.length === 1 && !areResponses) {
        const given = stated?.[rows[0]];
        means[i] = values[column.code(rows[0])];
        if (given) [counts[i], sizes[i], spreads[i]] = [given, studentsInPacked(given), spreadOfCounts(given)];
        continue;
      }
      const packed = count?.(rows);
      const answers = packed ? writeOut(packed, buffer) : answersIn(numbers, rows, buffer);
      if (answers.length === 0) continue;
      means[i] = averageOf(answers) ?? Number.NaN;
      sizes[i] = answers.length;
      if (answers.length > 1) spreads[i] = Math.sqrt(variance(answers));
      counts[i] = packed ?? null;
    }
    return { means, spreads, sizes, counts };
  }
  const hasCounts = (groups: readonly Group[]) =>
    Boolean(count ?? stated) && groups.some((group) => summarise([group]).counts[0]);
  return { summarise, hasCounts };
}
