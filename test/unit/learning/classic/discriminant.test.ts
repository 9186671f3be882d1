import { expect, test } from 'vitest';
import { discriminant } from '../../../../shared/learning/families/discriminant.ts';
import { fromRows } from '../../../../shared/numerics/matrix.ts';
import { fitOne } from '../../../support/survey.ts';

// Grade 0 has mean 0 and variance 1; grade 1 has mean 4 and variance 9. Pooled, the variance is 5.
const examples = { x: fromRows([[-1], [1], [1], [7]]), y: Float64Array.of(0, 0, 1, 1), classes: 2 };
const density = (x, mean, variance) => Math.exp(-((x - mean) ** 2) / (2 * variance)) / Math.sqrt(variance);

test.each([
  [0, 1, 9],
  [0.5, 3, 7],
  [1, 5, 5],
])("with a pooling of %d, a grade's probability follows Bayes' rule", (pooling, first, second) => {
  const { data } = discriminant.predict(
    fitOne(discriminant, examples, { pooling, smoothing: 1e-9 }),
    fromRows([[1.5]]),
  );
  const [low, high] = [density(1.5, 0, first), density(1.5, 4, second)];
  expect(data[1]).toBeCloseTo(high / (low + high), 7);
});
