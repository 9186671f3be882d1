/** The statistics that `lectern factors` adds to the papers' factor analysis. No score depends on them. */
import { columnOf, type Matrix } from '../../numerics/matrix.ts';
import { Random } from '../../numerics/random.ts';
import { argmax, clamp, sum } from '../../numerics/stats.ts';
import { cronbachAlpha, isSingular } from './adequacy.ts';
import { type Correlated, ROTATION } from './analyze.ts';
import { loadingsByIndicator, rotatedFactors, unrotatedFactors } from './components.ts';
import { type ObliqueFactors, oblimin } from './oblimin.ts';
import { type ParallelAnalysis, parallelAnalysis } from './parallel.ts';
import { type ClassMeanReliability, classMeanReliability, type StraightLining, straightLining } from './responses.ts';

/** Indicators that are averaged together. */
export interface Subscale {
  indicators: string[];
  /** Those of them that run against the rest, and are turned round first. */
  reversed: string[];
  /** Cronbach's alpha; null for fewer than two indicators. */
  alpha: number | null;
  /** Null unless the rows are students' responses in several classes. */
  classMean: ClassMeanReliability | null;
}

export interface Psychometrics {
  parallel: ParallelAnalysis;
  oblique: ObliqueFactors;
  /** One per oblique factor: the indicators that load most on it. */
  subscales: Subscale[];
  /** All indicators together, turned by their signs on the first principal component. */
  wholeScale: Subscale;
  /** In the order of the indicators. Null unless the rows are students' responses in several classes. */
  iccPerIndicator: (number | null)[] | null;
  /** Null unless the rows are single responses. */
  straightLining: StraightLining | null;
}

export interface PsychometricsOptions {
  /** Each row's class, or −1. Null if the file names no teachers. */
  classes: Int32Array | null;
  seed: number;
  /** How many factors to rotate obliquely; by default, as many as parallel analysis finds. */
  factors?: number;
}

/** An indicator's column, and −1 if it is reversed or else 1. */
type Key = [column: number, sign: number];

/** Each row's sum of the keyed indicators; NaN for a row that answered none of them. */
function keyedSums({ raw, filled }: Correlated, keys: readonly Key[]): Float64Array {
  return new Float64Array(raw.rows).map((_, i) => {
    let [total, answered] = [0, false];
    for (const [j, sign] of keys) {
      total += sign * filled.data[i * raw.cols + j];
      answered ||= !Number.isNaN(raw.data[i * raw.cols + j]);
    }
    return answered ? total : Number.NaN;
  });
}

function subscaleOf(data: Correlated, keys: readonly Key[], classes: Int32Array | null): Subscale {
  const turned = keys.map(([j, a]) => keys.map(([k, b]) => a * b * data.correlations[j][k]));
  const deviations = keys.map(([j]) => data.deviations[j]);
  return {
    indicators: keys.map(([j]) => data.indicators[j]),
    reversed: keys.filter(([, sign]) => sign < 0).map(([j]) => data.indicators[j]),
    alpha: keys.length > 1 ? cronbachAlpha(turned, deviations) : null,
    classMean: classes && classMeanReliability(keyedSums(data, keys), classes),
  };
}

/** Whether some class has several rows or, in a file that names no teachers, whether no value is an average. */
function areResponses({ data }: Matrix, classes: Int32Array | null): boolean {
  if (!classes) return data.every((value) => Number.isInteger(value) || Number.isNaN(value));
  const known = classes.filter((number) => number >= 0);
  return new Set(known).size < known.length;
}

const signOf = (loading: number) => (loading < 0 ? -1 : 1);

export function psychometrics(data: Correlated, options: PsychometricsOptions): Psychometrics {
  const { raw, components } = data;
  const eigenvalues = components.map(({ value }) => value);
  const parallel = parallelAnalysis(eigenvalues, raw.rows, new Random(options.seed, 'parallel analysis'));
  const rank = components.filter((component) => !isSingular([component])).length;
  const leading = components.slice(0, clamp(options.factors ?? parallel.factors, 1, rank));
  const oblique = oblimin([unrotatedFactors(leading), rotatedFactors(leading, ROTATION)].map(loadingsByIndicator));

  const responses = areResponses(raw, options.classes);
  const classes = responses ? options.classes : null;
  const homes = oblique.pattern.map((row) => argmax(row.map(Math.abs)));
  const keysOf = (factor: number) =>
    homes.flatMap((home, j): Key[] => (home === factor ? [[j, signOf(oblique.pattern[j][factor])]] : []));
  const first = components[0].vector;
  const wholeKeys = Array.from(first, (loading, j): Key => [j, signOf(loading) * signOf(sum(first))]);
  const iccs = classes && data.indicators.map((_, j) => classMeanReliability(columnOf(raw, j), classes)?.icc ?? null);
  return {
    parallel,
    oblique,
    subscales: leading.map((_, factor) => subscaleOf(data, keysOf(factor), classes)),
    wholeScale: subscaleOf(data, wholeKeys, classes),
    iccPerIndicator: iccs?.some((icc) => icc !== null) ? iccs : null,
    straightLining: responses ? straightLining(data.answers) : null,
  };
}
