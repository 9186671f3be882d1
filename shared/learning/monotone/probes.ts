import { columnOf, type Matrix, range, takeRows } from '../../numerics/matrix.ts';
import { Random } from '../../numerics/random.ts';
import { clamp, mean } from '../../numerics/stats.ts';

/** A generated row is moved by this part of the difference between two others, which keeps the correlations. */
const JITTER = 0.5;
/** Its distance from the centre is multiplied by a log-normal factor with this deviation, to reach rarer rows. */
const STRETCH = 0.25;

/** The rows on which a surrogate imitates a model: the training rows and, if they are few, generated rows near them. */
export function probesNear(x: Matrix, { min, max }: { min: number; max: number }, seed: number): Matrix {
  const random = new Random(seed, 'probes');
  const order = random.shuffle(range(x.rows));
  const count = clamp(x.rows, min, max);
  const probes = takeRows(
    x,
    range(count).map((i) => order[i % x.rows]),
  );
  const centre = Array.from({ length: x.cols }, (_, j) => mean(columnOf(x, j)));
  for (let i = x.rows; i < count; i++) {
    const [a, b] = [random.below(x.rows) * x.cols, random.below(x.rows) * x.cols];
    const stretch = Math.exp(STRETCH * random.normal());
    for (let j = 0, at = i * x.cols; j < x.cols; j++, at++) {
      probes.data[at] = centre[j] + stretch * (probes.data[at] - centre[j]) + JITTER * (x.data[a + j] - x.data[b + j]);
    }
  }
  return probes;
}
