import { gram, invert, multiply } from '../../numerics/kernels/dense.ts';
import { columnOf, type Matrix, range, rowOf, takeRows, zeros } from '../../numerics/matrix.ts';
import { dot, mean } from '../../numerics/stats.ts';
import { combinations, type Family } from '../estimators/family.ts';
import { LOG_ZERO, softmax } from '../estimators/outputs.ts';
import { between } from '../estimators/settings.ts';
import { fitStandardizer, type Standardizer, standardize } from '../estimators/standardize.ts';

type DiscriminantSettings = {
  /** 1 gives all grades one covariance, and so straight boundaries; 0 gives each its own. */
  pooling: number;
  /** Added to each variance, as a share of the input's whole variance. */
  smoothing: number;
};

/** One grade's normal distribution over the standardized inputs. */
interface GradeDistribution {
  centre: Float64Array;
  precision: Matrix;
  /** The logarithm of the grade's row count times its density at the centre, up to a constant. */
  height: number;
}

interface DiscriminantState {
  standardizer: Standardizer;
  /** Null for a grade that no row had. */
  clouds: (GradeDistribution | null)[];
}

function deviations(x: Matrix, centre: Float64Array): Matrix {
  const data = x.data.slice();
  for (let i = 0; i < x.rows; i++) for (let j = 0; j < x.cols; j++) data[i * x.cols + j] -= centre[j];
  return { ...x, data };
}

function summarize(x: Matrix) {
  const centre = Float64Array.from(range(x.cols), (j) => mean(columnOf(x, j)));
  return { count: x.rows, centre, scatter: gram(deviations(x, centre)) };
}

/** Bayes' rule, with log p(x | grade) = height − ½ (x − centre)ᵀ · precision · (x − centre). */
function predict({ standardizer, clouds }: DiscriminantState, x: Matrix): Matrix {
  const standardized = standardize(standardizer, x);
  const logits = zeros(x.rows, clouds.length);
  logits.data.fill(LOG_ZERO);
  clouds.forEach((cloud, grade) => {
    if (!cloud) return;
    const offsets = deviations(standardized, cloud.centre);
    const weighted = multiply(offsets, cloud.precision);
    for (let i = 0; i < x.rows; i++) {
      logits.data[i * clouds.length + grade] = cloud.height - dot(rowOf(offsets, i), rowOf(weighted, i)) / 2;
    }
  });
  return softmax(logits);
}

const defaults: DiscriminantSettings = { pooling: 1, smoothing: 0.01 };

/** Regularized discriminant analysis, after Friedman: within a grade, the inputs are normal and may be correlated. */
export const discriminant: Family<DiscriminantSettings, DiscriminantState> = {
  name: 'discriminant',
  readable: false,
  gradesOnly: true,
  defaults,
  allowed: { pooling: between(0, 1), smoothing: between(1e-9, 1000) },
  grid: () => combinations(defaults, { pooling: [1, 0.5, 0], smoothing: [0.003, 0.05, 0.5] }),
  chain: () => '',
  cost: ({ rows, inputs, classes }, chain) =>
    rows * inputs * 3e-5 + chain.length * classes * (0.02 + (2e-7 * inputs + 3e-6) * inputs * (inputs + rows / 4)),
  fit({ x, y, classes }, chain) {
    const standardizer = fitStandardizer(x);
    const standardized = standardize(standardizer, x);
    const grades = Array.from(range(classes), (grade) => {
      const rows = range(x.rows).filter((i) => y[i] === grade);
      return rows.length > 0 ? summarize(takeRows(standardized, rows)) : null;
    });
    const pooled = new Float64Array(x.cols ** 2);
    for (const grade of grades) {
      for (let at = 0; grade && at < pooled.length; at++) pooled[at] += grade.scatter.data[at] / x.rows;
    }
    return chain.map(({ pooling, smoothing }) => ({
      standardizer,
      clouds: grades.map((grade) => {
        if (!grade) return null;
        const { count, centre, scatter } = grade;
        const data = scatter.data.map((own, at) => ((1 - pooling) * own) / count + pooling * pooled[at]);
        const { inverse, logDeterminant } = invert({ ...scatter, data }, smoothing);
        return { centre, precision: inverse, height: Math.log(count) - logDeterminant / 2 };
      }),
    }));
  },
  predict,
};
