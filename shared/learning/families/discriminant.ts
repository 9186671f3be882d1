import { gatherRows, gram, invert, multiply } from '../../numerics/kernels/dense.ts';
import { f64, withScratch } from '../../numerics/kernels/memory.ts';
import { type Matrix, zeros } from '../../numerics/matrix.ts';
import { combinations, type Family } from '../estimators/family.ts';
import { LOG_ZERO, softmax } from '../estimators/outputs.ts';
import { between } from '../estimators/settings.ts';
import { designMatrix, fitStandardizer, type Standardizer, standardize } from '../estimators/standardize.ts';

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

function rowsByGrade(y: Float64Array, classes: number): number[][] {
  const rows = Array.from({ length: classes }, (): number[] => []);
  for (let i = 0; i < y.length; i++) rows[y[i]].push(i);
  return rows;
}

/** Of some of the rows of x, once they are standardized. */
function summarize(x: Matrix, rows: number[], { centres, scales }: Standardizer) {
  return withScratch(() => {
    const own = gatherRows(x, rows);
    const means = fitStandardizer(own).centres;
    const scatter = gram(designMatrix({ centres: means, scales }, own, 0));
    return { count: rows.length, centre: means.map((mean, j) => (mean - centres[j]) * scales[j]), scatter };
  });
}

/** Bayes' rule, with log p(x | grade) = height − ½ (x − centre)ᵀ · precision · (x − centre). */
function predict({ standardizer, clouds }: DiscriminantState, x: Matrix): Matrix {
  const standardized = standardize(standardizer, x);
  const unit = new Float64Array(x.cols).fill(1);
  const logits = zeros(x.rows, clouds.length);
  logits.data.fill(LOG_ZERO);
  clouds.forEach((cloud, grade) => {
    if (!cloud) return;
    const offsets = standardize({ centres: cloud.centre, scales: unit }, standardized);
    const weighted = multiply(offsets, cloud.precision).data;
    for (let i = 0, at = 0; i < x.rows; i++) {
      let squares = 0;
      for (const end = at + x.cols; at < end; at++) squares += offsets.data[at] * weighted[at];
      logits.data[i * clouds.length + grade] = cloud.height - squares / 2;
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
    const { standardizer, grades } = withScratch(() => {
      const inputs = { ...x, data: f64(x.data) };
      const standardizer = fitStandardizer(inputs);
      const grades = rowsByGrade(y, classes).map((rows) =>
        rows.length ? summarize(inputs, rows, standardizer) : null,
      );
      return { standardizer, grades };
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
