import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { ratingValue } from '../../domain/rating.ts';
import { columnOf, type Matrix, takeColumns } from '../../numerics/matrix.ts';
import { dot } from '../../numerics/stats.ts';
import { indicatorMatrix } from '../inputs/indicator-matrix.ts';
import { fillMissing, summarizeColumns, varyingColumns } from '../inputs/missing.ts';
import { columnsNamed } from '../inputs/named.ts';
import { cronbachAlpha, isSingular, samplingAdequacy, sphericity } from './adequacy.ts';
import {
  type Component,
  leadingComponents,
  loadingsByIndicator,
  loadsWell,
  principalComponents,
  rotatedFactors,
} from './components.ts';
import { correlationMatrix } from './correlation.ts';
import { spearman } from './spearman.ts';

export interface FactorAnalysis {
  rows: number;
  /** Those that vary. The lists of numbers per indicator follow this order. */
  indicators: string[];
  /** Constant or blank, and so left out. */
  constant: string[];
  /** Null, like the next two, when the correlation matrix is singular. */
  kmo: number | null;
  kmoPerIndicator: number[] | null;
  bartlett: { chiSquare: number; df: number; p: number } | null;
  eigenvalues: number[];
  factors: number;
  /** A row per indicator, a column per factor. */
  loadings: number[][];
  communalities: number[];
  /** Each rotated factor's share of the total variance. */
  varianceShares: number[];
  alpha: number | null;
  /** By the retention rule and the programme's keep and drop lists. */
  retained: string[];
  /** Each indicator's rank correlation with the rating; empty without ratings. */
  spearman: { indicator: string; rho: number; p: number; rows: number }[];
  notes: string[];
}

const MIN_ROWS = 3;
export const ROTATION = { tolerance: 1e-9, sweeps: 500 };
/** Kaiser called anything less unacceptable. */
const MIN_KMO = 0.5;
const SIGNIFICANCE = 0.05;

function caveats({ constant, kmo, bartlett }: Omit<FactorAnalysis, 'notes'>): string[] {
  return [
    constant.length > 0 && `Left out because they do not vary: ${constant.join(', ')}.`,
    kmo === null &&
      "KMO and Bartlett's test are undefined: some indicators repeat or add up to others, or there are too few rows.",
    kmo !== null && kmo < MIN_KMO && `KMO is under ${MIN_KMO}, so these indicators do not suit factor analysis.`,
    bartlett !== null &&
      bartlett.p >= SIGNIFICANCE &&
      "Bartlett's test finds no correlation between the indicators, so the factors may be noise.",
  ].filter((note) => note !== false);
}

/** The indicators that vary, and their correlations. */
export interface Correlated {
  indicators: string[];
  constant: string[];
  /** Every indicator's values, constant ones too. */
  answers: Matrix;
  /** The values of `indicators` as they were given, and with medians for the missing ones. */
  raw: Matrix;
  filled: Matrix;
  correlations: number[][];
  deviations: number[];
  components: Component[];
}

/** Null when there is too little to analyse. */
export function correlate({ names, x }: { names: string[]; x: Matrix }): Correlated | null {
  const columns = summarizeColumns(x);
  const varying = varyingColumns(columns);
  if (x.rows < MIN_ROWS || varying.length < 2) return null;
  const filled = takeColumns(fillMissing(x, columns), varying);
  const { correlations, deviations } = correlationMatrix(filled);
  return {
    indicators: varying.map((j) => names[j]),
    constant: names.filter((_, j) => !varying.includes(j)),
    answers: x,
    raw: takeColumns(x, varying),
    filled,
    correlations,
    deviations,
    components: principalComponents(correlations),
  };
}

/** The ANFIS paper's analysis. `ratings` has NaN for an unrated row. */
export function analyzeIndicators(
  data: Correlated,
  { factors: rule }: Programme,
  ratings?: Float64Array,
): FactorAnalysis {
  const { indicators, constant, raw, correlations, deviations, components } = data;
  const factors = rotatedFactors(leadingComponents(components), ROTATION);
  const loadings = loadingsByIndicator(factors);
  const adequacy = isSingular(components) ? null : samplingAdequacy(correlations, components);
  const [keep, drop] = [rule.keep, rule.drop].map((list) => columnsNamed(indicators, list));
  const analysis = {
    rows: raw.rows,
    indicators,
    constant,
    kmo: adequacy?.overall ?? null,
    kmoPerIndicator: adequacy?.perIndicator ?? null,
    bartlett: adequacy && sphericity(components, raw.rows),
    eigenvalues: components.map(({ value }) => value),
    factors: factors.length,
    loadings,
    communalities: loadings.map((row) => dot(row, row)),
    varianceShares: factors.map((factor) => dot(factor, factor) / indicators.length),
    alpha: cronbachAlpha(correlations, deviations),
    retained: indicators.filter((_, j) => !drop.includes(j) && (keep.includes(j) || loadsWell(loadings[j], rule))),
    spearman: indicators.flatMap((indicator, j) => {
      const screening = ratings && spearman(columnOf(raw, j), ratings);
      return screening ? [{ indicator, ...screening }] : [];
    }),
  };
  return { ...analysis, notes: caveats(analysis) };
}

/** Of the evaluations that are not withheld. */
export function analyzeDataset(dataset: Dataset, programme: Programme): FactorAnalysis | null {
  const evaluations = dataset.evaluations.filter(({ withheld }) => !withheld);
  const names = dataset.indicators.map(({ name }) => name);
  const x = indicatorMatrix({ indicators: names }, { ...dataset, evaluations });
  const ratings = Float64Array.from(evaluations, ({ rating }) => ratingValue(rating, dataset.rating));
  const data = correlate({ names, x });
  return data && analyzeIndicators(data, programme, ratings);
}
