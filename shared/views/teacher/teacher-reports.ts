import { advise, leversOf, meanOfKnown, roundNumber } from '../../analysis/explain/advice.ts';
import { indicatorProfiles } from '../../analysis/explain/profiles.ts';
import { trendOf } from '../../analysis/explain/trend.ts';
import { peerComparisons } from '../../analysis/fairness/peers.ts';
import type { Results } from '../../analysis/results/results.ts';
import { groupBy } from '../../domain/collections.ts';
import { quoted, tidy } from '../../domain/names.ts';
import type { Scale } from '../../domain/programme.ts';
import { scoreScale } from '../../domain/rating.ts';
import { Rejection } from '../../domain/rejection.ts';
import type { Score } from '../../domain/score.ts';
import { inTimeOrder } from '../../domain/term.ts';
import { indicatorMatrix, predictScores } from '../../learning/model/model.ts';
import { columnOf, type Matrix, takeRows } from '../../numerics/matrix.ts';
import { teacherPage } from './page.ts';
import { teacherReportFile } from './teacher-file.ts';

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

function* pages(
  results: Results,
  term: string,
  history: readonly Score[],
  teachers: Map<string, Teacher>,
  wanted: Set<string>,
) {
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
    ({ teacher }) => teacher,
  );
  const columns = results.dataset.columns.map(({ column }) => column);
  const places = levers.map(({ name }) => columns.indexOf(name));
  const order = [...levers.keys()].sort((a, b) => places[a] - places[b]);
  const predict = (x: Matrix) => predictScores(model, x);
  for (const [teacher, { sections, x, department, values }] of teachers) {
    if (!wanted.has(teacher)) continue;
    const comparison = comparisonFor(department);
    const trend = trendOf([...(pastScores.get(teacher) ?? []), ...sections], programme);
    const advice =
      x.rows > 0 ? advise(predict, x, levers, comparison.averages.subarray(0, x.cols), programme.seed) : null;
    const grading = { kind: model.kind, rating: model.rating, bands: model.bands };
    const held = summary.status === 'held';
    const html = teacherPage({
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
      trend,
      grading,
      held,
    });
    yield { file: teacherReportFile(teacher), html };
  }
}

/** A page for each teacher of `term`, or for `only` those. `history` holds the published scores of all terms. */
export function teacherReports(
  results: Results,
  term: string,
  history: readonly Score[],
  only?: readonly string[],
): Iterable<{ file: string; html: string }> {
  const teachers = teachersOf(results, term);
  const wanted = new Set(only?.length ? only.map(tidy) : teachers.keys());
  const unknown = [...wanted].filter((teacher) => !teachers.has(teacher));
  if (unknown.length > 0) throw new Rejection(`there is no teacher ${quoted(unknown)} in term "${term}"`);
  return pages(results, term, history, teachers, wanted);
}
