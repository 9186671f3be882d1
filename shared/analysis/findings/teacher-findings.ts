import { groupBy } from '../../domain/common/collections.ts';
import { scoreScale } from '../../domain/rating.ts';
import type { Scale } from '../../domain/scale.ts';
import type { Score } from '../../domain/score.ts';
import { type TeacherId, teacherKey } from '../../domain/teacher.ts';
import { inTimeOrder } from '../../domain/term.ts';
import { indicatorMatrix, type Model, predictScores } from '../../learning/model/model.ts';
import { columnOf, type Matrix, takeRows } from '../../numerics/matrix.ts';
import { type Advice, advise, type Lever, leversOf, meanOfKnown, merit } from '../explain/advice.ts';
import { roundNumber } from '../explain/precision.ts';
import { indicatorProfiles } from '../explain/profiles.ts';
import { type TrendPoint, trendOf } from '../explain/trend.ts';
import { type Comparison, peerComparisons } from '../fairness/peers.ts';
import type { Results } from '../results/results.ts';

/** All that a teacher's page is made from. It holds no colleague's row. */
export interface TeacherFindings {
  teacher: string;
  term: string;
  department: string;
  sections: Score[];
  /** The teacher's mean of each indicator, then the mean score. `comparison.averages` has the same order. */
  values: Float64Array;
  comparison: Comparison;
  /** What each average is rounded to. */
  units: number[];
  levers: Lever[];
  /** The indicators' positions, in the order of the file's columns. */
  order: number[];
  /** Null when no section has a score. */
  advice: Advice | null;
  /** The indicators nearest to the average, or else to the top of their scale, best first. */
  bestPlaced: number[];
  trend: TrendPoint[];
  grading: Pick<Model, 'kind' | 'rating' | 'bands'>;
  held: boolean;
}

/** Colleagues' averages are rounded to about this share of the scale: 0.1 on 1–5. */
const ROUNDING = 1 / 40;

interface Teacher {
  sections: Score[];
  /** The indicators of the sections that have a score. Those of the others stay hidden, like their scores. */
  x: Matrix;
  department: string;
  /** The mean of each indicator, then the mean score. */
  values: Float64Array;
}

function teachersOf({ dataset, scores, model }: Results, term: string): Map<string, Teacher> {
  const all = indicatorMatrix(model, dataset);
  const positions = [...scores.keys()].filter((at) => scores[at].term === term);
  const teachers = new Map<string, Teacher>();
  for (const [teacher, own] of groupBy(positions, (at) => scores[at].teacher)) {
    const sections = own.map((at) => scores[at]);
    const x = takeRows(
      all,
      own.filter((at) => scores[at].score !== null),
    );
    // Someone who teaches in several departments counts in one only, so that the groups do not overlap.
    const [[department]] = [...groupBy(sections, (section) => section.department)].sort(
      (a, b) => b[1].length - a[1].length,
    );
    const columns = [
      ...model.indicators.map((_, j) => columnOf(x, j)),
      Float64Array.from(sections, ({ score }) => score ?? Number.NaN),
    ];
    teachers.set(teacher, { sections, x, department, values: Float64Array.from(columns, meanOfKnown) });
  }
  return teachers;
}

function bestPlaced(levers: Lever[], values: Float64Array, comparison: Comparison): number[] {
  const compared = levers.some((_, j) => !Number.isNaN(comparison.averages[j]));
  const places = levers.map((lever, j) => {
    const { scale, sign, deviation, direction } = lever;
    if (sign === 0 && direction.best === undefined) return Number.NaN;
    if (compared) return (merit(lever, values[j]) - merit(lever, comparison.averages[j])) / deviation;
    return scale && sign > 0 ? (values[j] - scale.max) / (scale.max - scale.min) : Number.NaN;
  });
  return [...places.keys()].filter((j) => Number.isFinite(places[j])).sort((a, b) => places[b] - places[a]);
}

/** For each teacher of `term`, or for `only` those. `history` holds the published scores of all terms. */
export function* teacherFindings(
  results: Results,
  term: string,
  history: readonly Score[],
  only?: readonly TeacherId[],
): Iterable<TeacherFindings> {
  const teachers = teachersOf(results, term);
  const wanted = only?.length ? new Set(only.map(teacherKey)) : undefined;
  const { model, programme, summary } = results;
  const levers = leversOf(results, indicatorProfiles(results));
  const unitOf = ({ min, max }: Scale) => roundNumber(ROUNDING * (max - min));
  const units = [...levers.map(({ scale, usual }) => scale ?? usual), scoreScale(model.rating)].map(unitOf);
  const comparisonFor = peerComparisons(
    [...teachers.values()].filter(({ x }) => x.rows > 0),
    units,
  );
  const terms = inTimeOrder([...history.map((score) => score.term), term], programme);
  const earlier = new Set(terms.slice(0, terms.indexOf(term)));
  const pastScores = groupBy(
    history.filter((score) => earlier.has(score.term)),
    ({ teacher }) => teacherKey(teacher),
  );
  const columns = results.dataset.columns.map(({ column }) => column);
  const places = levers.map(({ name }) => columns.indexOf(name));
  const order = [...levers.keys()].sort((a, b) => places[a] - places[b]);
  const predict = (x: Matrix) => predictScores(model, x);
  for (const [teacher, { sections, x, department, values }] of teachers) {
    if (wanted && !wanted.has(teacherKey(teacher))) continue;
    const comparison = comparisonFor(department);
    const trend = trendOf([...(pastScores.get(teacherKey(teacher)) ?? []), ...sections], programme);
    const advice =
      x.rows > 0 ? advise(predict, x, levers, comparison.averages.subarray(0, x.cols), programme.seed) : null;
    const grading = { kind: model.kind, rating: model.rating, bands: model.bands };
    const held = summary.status === 'held';
    yield {
      teacher,
      term,
      department,
      sections,
      values,
      comparison,
      units,
      levers,
      order,
      advice,
      bestPlaced: bestPlaced(levers, values, comparison),
      trend,
      grading,
      held,
    };
  }
}
