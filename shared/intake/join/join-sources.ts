import type { Comment } from '../../domain/comment.ts';
import { unique } from '../../domain/common/collections.ts';
import { mapShared } from '../../domain/common/dictionary.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Dataset, Evaluation } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { TeacherId, TeacherKey } from '../../domain/teacher.ts';
import { mean } from '../../numerics/stats.ts';
import { pool, splitRating } from '../values/pool.ts';
import { uniteEvidence } from '../values/scales.ts';
import { align, namesOf, type Part, readingOf } from './align.ts';
import { commonFields, type JoinSettings } from './combine.ts';
import { mixedRatings, scaleChangesAmong, surveyDifference } from './conflicts.ts';
import { evaluationKey } from './identity.ts';
import { rowsFor, type Unmatched, unmatchedOf } from './match.ts';
import { isStudentSurvey, type SourceData } from './ranking.ts';

interface Context {
  term: string;
  programme: Programme;
  settings: JoinSettings;
  keyOf(teacher: TeacherId): TeacherKey;
}

/** Copies what `row` has and `evaluation` lacks. */
function addColumns(evaluation: Evaluation, row: Evaluation): void {
  const fill = <Item>(own: (Item | null)[] | undefined, added: (Item | null)[]) =>
    mapShared(added, (item, j) => own?.[j] ?? item);
  evaluation.values = fill(evaluation.values, row.values);
  if (row.spread) evaluation.spread = fill(evaluation.spread, row.spread);
  if (row.counts) evaluation.counts = fill(evaluation.counts, row.counts);
}

function addLabels(evaluation: Evaluation, row: Evaluation): void {
  evaluation.department ||= row.department;
  evaluation.attributes = evaluation.attributes.map((value, j) => value || row.attributes[j]);
}

/** The evaluation with the ratings that other sources give it. Several sheets of ratings are the members of a panel. */
function withRatings(evaluation: Evaluation, given: { row: Evaluation; isSheet: boolean }[]): Evaluation {
  const sheets = given.filter(({ isSheet }) => isSheet).map(({ row }) => row);
  if (sheets.length === 0 && (evaluation.rating !== null || given.length === 0)) return evaluation;
  const [, rest] = splitRating(evaluation);
  if (sheets.length <= 1) return { ...rest, ...splitRating(sheets[0] ?? given[0].row)[0] };
  const panel = sheets.flatMap((row) => row.panel ?? row.rating ?? []);
  const numbers = panel.filter((rating) => typeof rating === 'number').sort((a, b) => a - b);
  return { ...rest, rating: numbers.length > 0 ? mean(numbers) : panel[0], panel };
}

function checkRatings(parts: readonly Part[], { ratingScale, scale }: JoinSettings): void {
  const rated = parts.filter(({ evaluations }) => evaluations.some(({ rating }) => rating !== null));
  const groups = rated.map((part): [string, Part[]] => [part.name, [part]]);
  const problems = [...mixedRatings(rated), ...scaleChangesAmong([], groups, [ratingScale ?? scale])];
  if (problems.length > 0) throw new Rejection(problems);
}

/** Two surveys with neither a question nor a teacher in common cannot be scored on one footing. */
function checkOverlap(main: readonly SourceData[], { term, keyOf }: Context): void {
  const [first, ...others] = main;
  const teachers = new Set(first.dataset.evaluations.map(({ teacher }) => keyOf(teacher)));
  const apart = others.find(({ dataset }) => !dataset.evaluations.some(({ teacher }) => teachers.has(keyOf(teacher))));
  if (!apart) return;
  const sides = [first, apart].map(({ files, dataset }) => ({ name: files[0], only: namesOf(dataset) }));
  const advice =
    'They have no teacher in common either. Use the same headers or the same ids, or a programme for each survey; if one adds to the other, declare its kind under sources';
  throw new Rejection(`${surveyDifference(term, sides)}. ${advice}`);
}

/**
 * Joins a term's sources on the teacher, and on the section where both have one. Every row of a main source becomes
 * an evaluation; a row of another source that matches none is left out and reported. `ratedOnce` has the teachers
 * whose one rating went to several sections.
 */
export function joinSources(main: readonly SourceData[], others: readonly SourceData[], context: Context) {
  const { term, programme, settings, keyOf } = context;
  checkOverlap(main, context);
  const sources = [...main, ...others];
  const drops = sources.map(({ files, dataset }) => ({ name: files.join(', '), dataset }));
  const { names, attributes, parts } = align(drops, settings);
  checkRatings(parts, settings);
  const evaluations = [...parts[0].evaluations];
  const comments: Comment[] = [...(main[0].dataset.comments ?? [])];
  const ratings = new Map<Evaluation, { row: Evaluation; isSheet: boolean }[]>();
  const ratedOnce = new Set<TeacherId>();
  const unmatched: Unmatched[] = [];
  const mainFiles = main.flatMap(({ files }) => files);

  for (const [i, source] of [...sources.entries()].slice(1)) {
    const [isMain, isSheet] = [i < main.length, source.dataset.indicators.length === 0];
    const leastResponses = isStudentSurvey(source, programme) && !isSheet ? programme.minResponses : 0;
    const byTeacher = Map.groupBy(parts[i].evaluations, ({ teacher }) => keyOf(teacher));
    const commentsOf = Map.groupBy(source.dataset.comments ?? [], evaluationKey);
    const used = new Set<Evaluation>();
    const lacking: Evaluation[] = [];
    for (const evaluation of evaluations) {
      const theirs = byTeacher.get(keyOf(evaluation.teacher)) ?? [];
      const rows = source.declared?.join === 'teacher' ? theirs : rowsFor(evaluation, theirs);
      if (rows.length === 0) {
        lacking.push(evaluation);
        continue;
      }
      const fresh = rows.filter((one) => !used.has(one));
      for (const one of fresh) used.add(one);
      const row = pool(rows);
      addLabels(evaluation, row);
      // A second survey's answers, too, are shown only if enough students gave them.
      if ((row.responses ?? leastResponses) < leastResponses) continue;
      addColumns(evaluation, row);
      if (row.rating !== null) ratings.set(evaluation, [...(ratings.get(evaluation) ?? []), { row, isSheet }]);
      if (row.rating !== null && fresh.length === 0) ratedOnce.add(evaluation.teacher);
      const { teacher, section } = evaluation;
      for (const comment of fresh.flatMap((one) => commentsOf.get(evaluationKey(one)) ?? []))
        comments.push({ ...comment, teacher, section });
    }
    const left = parts[i].evaluations.filter((row) => !used.has(row));
    const rest = mainFiles.filter((file) => !source.files.includes(file));
    unmatched.push(unmatchedOf(term, source.files, rest, left, lacking));
    // A panel is meant to rate only a sample.
    if (!isSheet) unmatched.push({ ...unmatchedOf(term, rest, source.files, lacking, []), isUsual: true });
    for (const row of isMain ? left : []) {
      evaluations.push(row);
      for (const comment of commentsOf.get(evaluationKey(row)) ?? []) comments.push(comment);
    }
  }

  const labels = new Map(sources.flatMap(({ dataset }) => dataset.indicators.map(({ name, label }) => [name, label])));
  const dataset: Dataset = {
    ...commonFields(drops),
    indicators: names.map((name) => ({ name, label: labels.get(name), scale: null })),
    rating: null,
    attributes,
    evaluations: evaluations.map((evaluation) => withRatings(evaluation, ratings.get(evaluation) ?? [])),
    comments,
    notes: [],
    reading: {
      ...readingOf(main[0].dataset),
      indicators: names.map((_, j) => uniteEvidence(parts.map(({ reading }) => reading.indicators[j]))),
      rating: uniteEvidence(parts.map(({ reading }) => reading.rating)),
      notes: unique(parts.flatMap(({ reading }) => reading.notes)),
    },
  };
  return { dataset, ratedOnce, unmatched };
}
