/** Which way the indicators point where no ratings can show it. */
import type { Dataset } from '../../domain/dataset.ts';
import { hasCountHeader, isRank, onSurveyScale } from '../../domain/measurement.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { fromRows } from '../../numerics/matrix.ts';
import { quantile, sorted, sum } from '../../numerics/stats.ts';
import { fillMissing, summarizeColumns } from '../inputs/missing.ts';
import { columnsNamed, declaredDirections, leavesOf } from '../inputs/named.ts';
import type { Direction } from '../inputs/scaling.ts';
import { correlationMatrix } from './correlation.ts';

/** Correlations between the dataset's indicators, NaN where unknown, and the degrees of freedom behind them. */
interface Correlations {
  between(j: number, k: number): number;
  degrees: number;
}

/** Standard errors by which an item must fall short, for a one-sided test at 1%. */
const CLEARLY = 2.33;
/** Items hang together if their median correlation with the rest reaches this. */
const COHERENT = 0.6;
/** Among such items, one stands apart if its correlation is clearly below this. It is the usual bar in item analysis. */
const APART = 0.3;
/** Among any items, one runs against the rest if its correlation is clearly below this. */
const AGAINST = -0.1;
const MOST_ROWS = 2000;

function betweenClasses({ evaluations, indicators }: Dataset): Correlations {
  const sound = evaluations.filter(({ withheld }) => !withheld);
  const step = Math.ceil(sound.length / MOST_ROWS);
  const rows = sound.filter((_, i) => i % step === 0).map(({ values }) => values);
  const x = fromRows(rows, indicators.length);
  const { correlations } = correlationMatrix(fillMissing(x, summarizeColumns(x)));
  return { between: (j, k) => correlations[j][k], degrees: x.rows - 3 };
}

function withinClasses({ answerCorrelations, indicators }: Dataset): Correlations {
  const { names = [], values = [], degrees = 0 } = answerCorrelations ?? {};
  const known = indicators.map(({ name }) => names.indexOf(name));
  return { between: (j, k) => values[known[j]]?.[known[k]] ?? Number.NaN, degrees };
}

/** Each item's correlation with the sum of the others, all standardized. */
function itemRestCorrelations(items: number[], between: Correlations['between']): number[] {
  const totals = items.map((j) => sum(items.map((k) => (j === k ? 0 : between(j, k) || 0))));
  const whole = sum(totals) + items.length;
  return totals.map((total) => total / Math.sqrt(Math.max(1e-9, whole - 2 * total - 1)));
}

/**
 * Those that clearly run against the others or apart from them. The worst goes first, as it blurs the others' tests.
 * Of only two items, neither is the odd one out.
 */
function misfits(all: number[], { between, degrees }: Correlations): number[] {
  if (degrees < 1) return [];
  const items = all.filter((j) => all.some((k) => k !== j && Number.isFinite(between(j, k))));
  const found: number[] = [];
  while (items.length >= 3) {
    const correlations = itemRestCorrelations(items, between);
    const worst = correlations.indexOf(Math.min(...correlations));
    const others = items.toSpliced(worst, 1);
    const hangTogether = quantile(sorted(itemRestCorrelations(others, between)), 0.5) >= COHERENT;
    const upperBound = Math.tanh(Math.atanh(Math.max(-1, correlations[worst])) + CLEARLY / Math.sqrt(degrees));
    if (!(upperBound < (hangTogether ? APART : AGAINST))) break;
    found.push(...items.splice(worst, 1));
  }
  return found;
}

/** As declared. Otherwise higher is better for the survey's items and the tree's leaves, unless they misfit. */
export function surveyDirections(dataset: Dataset, programme: Programme): (Direction | null)[] {
  const names = dataset.indicators.map(({ name }) => name);
  const declared = declaredDirections(names, programme);
  const leaves = columnsNamed(
    names,
    leavesOf(programme.tree).map(({ name }) => name),
  );
  const isRanking = names.map((name, j) =>
    isRank(
      name,
      dataset.evaluations.flatMap(({ values }) => values[j] ?? []),
    ),
  );
  const isItem = onSurveyScale(
    dataset.indicators.map(({ name, scale }, j) => (hasCountHeader(name) || isRanking[j] ? null : scale)),
  );
  const isHigher = (direction?: Direction | null) => direction && !direction.reverse && direction.best === undefined;
  const items = [...names.keys()].filter(
    (j) => isItem[j] && (declared[j] === undefined || isHigher(declared[j]) || declared[j]?.reverse),
  );
  const sign = (j: number) => (declared[j]?.reverse ? -1 : 1);
  const doubtful = [betweenClasses(dataset), withinClasses(dataset)].flatMap(({ between, degrees }) =>
    misfits(items, { between: (j, k) => sign(j) * sign(k) * between(j, k), degrees }),
  );
  return declared.map((direction, j) => {
    if (direction !== undefined) return direction;
    return (isItem[j] || (leaves.includes(j) && !isRanking[j])) && !doubtful.includes(j) ? {} : null;
  });
}
