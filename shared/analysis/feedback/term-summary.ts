/** What every page of a term needs to know about the term as a whole. It is small, and holds no teacher's own figure. */

import { chunks } from '../../domain/common/collections.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { isCategorical, scoreScale } from '../../domain/rating.ts';
import type { Score } from '../../domain/score.ts';
import { indicatorColumns, valuesAt } from '../../learning/inputs/indicator-matrix.ts';
import { declaredDirections } from '../../learning/inputs/named.ts';
import { indicatorMatrix, type Model, predictScores } from '../../learning/model/model.ts';
import { columnOf } from '../../numerics/matrix.ts';
import { clamp, sum, variance } from '../../numerics/stats.ts';
import { evenlySpaced, withColumn } from '../explain/probes.ts';
import { MIN_GROUP, teacherCount } from '../fairness/groups.ts';
import { merit, type WeighedQuestion } from './advice.ts';
import { byTeacher, type PeerGroup, peerGroups, safeAverage } from './peers.ts';
import { meanByResponses, responseRate, totalResponses } from './pooling.ts';
import { answersReader, isScored, OVERALL, type Question } from './sections.ts';

/** How a term's scores were made, and how they are graded. */
export type Scoring = Pick<Model, 'kind' | 'rating' | 'bands' | 'ratedBy'>;

export interface DepartmentFigures {
  department: string;
  teachers: number;
  responses: number | null;
  responseRate: number | null;
  /** The rounded average of its teachers' scores, and that of all the other teachers. */
  score: number | null;
  othersScore: number | null;
}

export interface TermSummary {
  scoring: Scoring;
  minResponses: number;
  /** Those that were asked in the term, in the order of the file's columns. */
  questions: WeighedQuestion[];
  peerGroups: PeerGroup[];
  /** Only the departments with enough teachers. */
  departments: DepartmentFigures[];
}

type Rows = { dataset: Dataset; scores: readonly Score[] };

const SAMPLE_ROWS = 64;
/** Evaluations times indicators, in the matrices that a large term is read into. */
const VALUES_AT_ONCE = 2_000_000;

function questionsOf(dataset: Dataset, model: Model, programme: Programme): Question[] {
  const directionOf = (name: string) => {
    const j = model.indicators.indexOf(name);
    return j >= 0 ? model.directions[j] : (declaredDirections([name], programme)[0] ?? null);
  };
  const places = new Map(dataset.columns.map(({ column }, at) => [column, at]));
  const indicators = dataset.indicators
    .filter((_, j) => dataset.evaluations.some(({ values }) => values[j] !== null))
    .map(({ name, label = name, scale }): Question => {
      return { name, label, scale, direction: directionOf(name) };
    })
    .sort((a, b) => (places.get(a.name) ?? places.size) - (places.get(b.name) ?? places.size));
  const isAsked = model.ratedBy === 'students' && dataset.evaluations.some(({ rating }) => rating !== null);
  if (!isAsked || dataset.rating?.kind !== 'number') return indicators;
  return [{ name: OVERALL, label: 'Overall rating', scale: dataset.rating.scale, direction: {} }, ...indicators];
}

/** The standard deviation of each of the model's indicators. */
function deviationsOf(model: Model, dataset: Dataset): number[] {
  const places = indicatorColumns(model, dataset);
  return chunks(places, Math.ceil(VALUES_AT_ONCE / (dataset.evaluations.length || 1))).flatMap((some) => {
    const x = valuesAt(some, dataset.evaluations);
    return some.map((_, j) => Math.sqrt(variance(columnOf(x, j).filter((value) => !Number.isNaN(value)))));
  });
}

/** Measures each question's effect by making a sample of evaluations better on it, by half a standard deviation. */
function weigh(questions: Question[], dataset: Dataset, model: Model): WeighedQuestion[] {
  const deviations = deviationsOf(model, dataset);
  const sample = indicatorMatrix(model, { ...dataset, evaluations: evenlySpaced(dataset.evaluations, SAMPLE_ROWS) });
  const predict = (x: typeof sample) => predictScores(model, x);
  const isScorable = sample.rows > 0 && sample.cols > 0 && !isCategorical(model.rating);
  const before = isScorable ? sum(predict(sample)) : 0;
  return questions.map((question) => {
    const { name, direction, scale } = question;
    const j = model.indicators.indexOf(name);
    if (!isScorable || j < 0 || !direction) return { ...question, step: 0, effect: 0 };
    const step = deviations[j] / 2;
    const best = direction.best ?? (direction.reverse ? (scale?.min ?? -Infinity) : (scale?.max ?? Infinity));
    let improvement = 0;
    const improved = withColumn(sample, j, (value) => {
      const better = clamp(best, value - step, value + step);
      improvement += merit(direction, better) - merit(direction, value) || 0;
      return better;
    });
    return { ...question, step, effect: improvement > 0 ? (sum(predict(improved)) - before) / improvement : 0 };
  });
}

function departmentFigures({ dataset, scores }: Rows, { rating }: Scoring): DepartmentFigures[] {
  const sections = scores.map(({ teacher, department, score, responses }, i) => {
    return { teacher, department, score, responses, enrolled: dataset.evaluations[i].enrolled };
  });
  const scoreOf = (own: typeof sections) => meanByResponses(own, ({ score }) => score);
  const teachers = byTeacher(sections).map((own) => ({
    departments: new Set(own.map(({ department }) => department)),
    score: scoreOf(own),
  }));
  const average = (scores: (number | null)[]) =>
    safeAverage(
      scores.filter((score) => score !== null),
      scoreScale(rating),
    );
  return [...Map.groupBy(sections, ({ department }) => department)]
    .filter(([department, own]) => department !== '' && teacherCount(own) >= MIN_GROUP)
    .map(([department, own]) => ({
      department,
      teachers: teacherCount(own),
      responses: totalResponses(own),
      responseRate: responseRate(own),
      score: average(byTeacher(own).map(scoreOf)),
      othersScore: average(teachers.map(({ departments, score }) => (departments.has(department) ? null : score))),
    }));
}

/** `rows` are those of one term. */
export function summarizeTerm(rows: Rows, model: Model, programme: Programme): TermSummary {
  const { kind, rating, bands, ratedBy } = model;
  const { minResponses } = programme;
  const scored = { ...rows.dataset, evaluations: rows.dataset.evaluations.filter((_, i) => isScored(rows.scores[i])) };
  const questions = weigh(questionsOf(rows.dataset, model, programme), scored, model);
  return {
    scoring: { kind, rating, bands, ratedBy },
    minResponses,
    questions,
    peerGroups: peerGroups(scored.evaluations, questions, answersReader(scored, { questions, minResponses })),
    departments: departmentFigures(rows, model),
  };
}
