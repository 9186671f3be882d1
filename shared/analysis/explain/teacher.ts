import { quoted } from '../../domain/common/names.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import { roundScore, scoreScale } from '../../domain/rating.ts';
import type { Scale } from '../../domain/scale.ts';
import type { Score } from '../../domain/score.ts';
import { sameTeacher, type TeacherId } from '../../domain/teacher.ts';
import { columnNamed } from '../../learning/inputs/named.ts';
import { indicatorMatrix, predictGrades, predictScores } from '../../learning/model/model.ts';
import { type Matrix, rowOf } from '../../numerics/matrix.ts';
import { percentiles } from '../fairness/percentiles.ts';
import type { Results } from '../results/results.ts';
import { withColumn } from './probes.ts';
import { indicatorProfiles, type Profile, typicalRow } from './profiles.ts';
import { shapValues } from './shap.ts';
import { type TrendPoint, trendOf } from './trend.ts';

interface Contribution {
  indicator: string;
  value: number | null;
  typical: number | null;
  contribution: number;
}

export interface SectionExplanation
  extends Pick<Score, 'section' | 'department' | 'responses' | 'score' | 'low' | 'high' | 'grade' | 'status'> {
  /** Among the term's scores; null where there are too few teachers. */
  percentile: { department: number | null; institution: number | null };
  /** SHAP values, largest first. With the baseline they add up to the score. Empty when the score is withheld. */
  contributions: Contribution[];
  whatIf: { score: number; grade: string; change: number } | null;
}

export interface Explanation {
  teacher: string;
  term: string;
  method: string;
  scale: Scale;
  /** The grade words that the scale counts, worst first, where the ratings are words. */
  grades: string[] | null;
  /** The score of an evaluation with the typical value of every indicator. */
  baseline: number;
  changes: { indicator: string; value: number }[];
  sections: SectionExplanation[];
  trend: TrendPoint[];
}

/** Over all of a teacher's sections. For one section, it covers every coalition of 12 indicators. */
const PREDICTIONS = 4096;

function resolveChange(profiles: readonly Profile[], name: string, value: number): { column: number; value: number } {
  const names = profiles.map((profile) => profile.name);
  const column = columnNamed(names, name);
  if (column < 0) throw new Rejection(`the model has no indicator "${name}"; it has ${quoted(names, 40)}`);
  const { scale } = profiles[column];
  if (!Number.isFinite(value)) throw new Rejection(`"${names[column]}" must be set to a number`);
  if (scale && (value < scale.min || value > scale.max)) {
    throw new Rejection(`${value} is off the scale of "${names[column]}", which is ${scale.min} to ${scale.max}`);
  }
  return { column, value };
}

function contributionsOf(profiles: readonly Profile[], values: Float64Array, shares: Float64Array): Contribution[] {
  const known = (value: number) => (Number.isNaN(value) ? null : value);
  return profiles
    .map(({ name, typical }, j) => ({
      indicator: name,
      value: known(values[j]),
      typical: known(typical),
      contribution: shares[j],
    }))
    .sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
}

function whatIfs({ model }: Results, x: Matrix, changes: { column: number; value: number }[]) {
  if (changes.length === 0) return [];
  const changed = changes.reduce((rows, { column, value }) => withColumn(rows, column, () => value), x);
  const round = (score: number) => roundScore(score, scoreScale(model.rating));
  const [before, grades] = [predictScores(model, x), predictGrades(model, changed)];
  return Array.from(predictScores(model, changed), (score, i) => ({
    score: round(score),
    grade: grades[i],
    change: round(round(score) - round(before[i])),
  }));
}

/** `history` holds the published scores of all terms; `changes` sets indicators for the what-if. */
export function explainTeacher(
  results: Results,
  id: TeacherId,
  term: string,
  history: readonly Score[],
  changes: ReadonlyMap<string, number>,
): Explanation {
  const { model, dataset, programme } = results;
  const scores = results.scores.filter((score) => score.term === term);
  const evaluations = dataset.evaluations.filter((other) => other.term === term && sameTeacher(other.teacher, id));
  if (evaluations.length === 0) throw new Rejection(`there is no teacher "${id}" in term "${term}"`);
  const [{ teacher }] = evaluations;

  const profiles = indicatorProfiles(results);
  const settings = [...changes].map(([indicator, value]) => resolveChange(profiles, indicator, value));
  const x = indicatorMatrix(model, { ...dataset, evaluations });
  const { baseline, contributions } = shapValues((rows) => predictScores(model, rows), x, typicalRow(profiles), {
    predictionsPerRow: PREDICTIONS / x.rows,
    seed: programme.seed,
  });
  const outcomes = whatIfs(results, x, settings);
  const ranks = percentiles(scores);
  const own = [...scores.keys()].filter((at) => sameTeacher(scores[at].teacher, id));
  return {
    teacher,
    term,
    method: model.method,
    scale: scoreScale(model.rating),
    grades: model.rating.kind === 'grade' ? model.rating.grades : null,
    baseline,
    changes: settings.map(({ column, value }) => ({ indicator: profiles[column].name, value })),
    sections: own.map((at, i) => {
      const { section, department, responses, score, low, high, grade, status } = scores[at];
      return {
        ...{ section, department, responses, score, low, high, grade, status },
        percentile: { department: ranks.department[at], institution: ranks.institution[at] },
        contributions: score === null ? [] : contributionsOf(profiles, rowOf(x, i), rowOf(contributions, i)),
        whatIf: score === null ? null : (outcomes[i] ?? null),
      };
    }),
    trend: trendOf(
      [
        ...history.filter((score) => sameTeacher(score.teacher, id) && score.term !== term),
        ...own.map((at) => scores[at]),
      ],
      programme,
    ),
  };
}
