import type { Problem } from '../../../numerics/kernels/svm.ts';
import { range, take, takeRows } from '../../../numerics/matrix.ts';
import type { Random } from '../../../numerics/random.ts';
import type { Examples } from '../family.ts';
import { sampleRows } from '../sample-rows.ts';
import { type Standardizer, standardize } from '../standardize.ts';

/** At most `limit` standardized rows, with the rows of each grade together. */
export function arrange(examples: Examples, standardizer: Standardizer, limit: number, random: Random): Examples {
  const { x, y, classes, teachers } = examples;
  const rows = sampleRows(x.rows, limit, random);
  if (classes) rows.sort((a, b) => y[a] - y[b] || a - b);
  return {
    x: standardize(standardizer, takeRows(x, rows)),
    y: take(y, rows),
    classes,
    teachers: rows.map((row) => teachers[row]),
  };
}

/** The grades that arranged rows have, ascending. */
export const gradesIn = ({ y, classes }: Examples) => (classes ? [...new Set(y)] : []);

/** Each pair of positions below `count`, in the order of libsvm's one-against-one machines. */
export function pairsOf(count: number): [number, number][] {
  const pairs: [number, number][] = [];
  for (let a = 0; a < count; a++) for (let b = a + 1; b < count; b++) pairs.push([a, b]);
  return pairs;
}

/** One regression, or one problem for each pair of grades, with +1 for the lower. */
export function problemsOf(arranged: Examples, epsilon: number, tolerance: number): Problem[] {
  const { y, classes } = arranged;
  if (classes === 0) return [{ first: 0, targets: y, regression: true, epsilon, tolerance }];
  const runs = gradesIn(arranged).map((grade) => ({ from: y.indexOf(grade), to: y.lastIndexOf(grade) + 1 }));
  return pairsOf(runs.length).map(([a, b]) => {
    const first = runs[a].from;
    const targets = new Float64Array(runs[b].to - first).fill(1, 0, runs[a].to - first).fill(-1, runs[b].from - first);
    return { first, targets, regression: false, epsilon: 0, tolerance };
  });
}

/** Each row's fold. Teachers are assigned in turn, grade by grade, which stratifies the folds. */
export function foldsOf({ y, classes, teachers }: Examples, count: number, random: Random): Int32Array {
  const order = random.shuffle(range(y.length));
  if (classes) order.sort((a, b) => y[a] - y[b]);
  const dealt = new Map<number, number>();
  for (const row of order) if (!dealt.has(teachers[row])) dealt.set(teachers[row], dealt.size % count);
  return teachers.map((teacher) => dealt.get(teacher) ?? 0);
}
