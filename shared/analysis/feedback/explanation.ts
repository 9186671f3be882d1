import { quoted } from '../../domain/common/names.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import { isCategorical, roundScore, scoreScale } from '../../domain/rating.ts';
import type { Scale } from '../../domain/scale.ts';
import type { Score } from '../../domain/score.ts';
import type { Standing } from '../../domain/standing.ts';
import { sameTeacher, type TeacherId } from '../../domain/teacher.ts';
import type { Term } from '../../domain/term.ts';
import { columnNamed } from '../../learning/inputs/named.ts';
import { indicatorMatrix, predictGrades, predictScores } from '../../learning/model/model.ts';
import { type Matrix, rowOf } from '../../numerics/matrix.ts';
import { sum } from '../../numerics/stats.ts';
import { withColumn } from '../explain/probes.ts';
import { indicatorProfiles, type Profile, typicalRow } from '../explain/profiles.ts';
import { shapValues } from '../explain/shap.ts';
import { percentiles } from '../fairness/percentiles.ts';
import type { Results } from '../results/results.ts';
import type { TeacherTerm } from './record.ts';
import { isScored } from './sections.ts';
import { type TrendPoint, trendOf } from './trend.ts';

interface Contribution {
  indicator: string;
  label: string;
  value: number | null;
  typical: number | null;
  contribution: number;
}

export interface SectionExplanation
  extends Pick<
    Score,
    'section' | 'department' | 'responses' | 'score' | 'low' | 'high' | 'grade' | 'status' | 'method'
  > {
  caution: string;
  reply: string | null;
  /** Among the term's scores; null where there are too few teachers. No text shows it, since it favours small classes. */
  percentile: { department: number | null; institution: number | null };
  /** What the indicators come to. It is the score, unless the students gave that themselves. */
  explained: number | null;
  /** SHAP values, largest first. With the baseline they add up to `explained`. Empty when that is null. */
  contributions: Contribution[];
  /** What `explained` would be. A category has a grade and no score. */
  whatIf: { score: number | null; grade: string | null; change: number | null } | null;
}

export interface Explanation {
  teacher: TeacherId;
  term: Term;
  method: string;
  scale: Scale;
  /** The grade words, where the ratings are words: worst first, unless they are categories. */
  grades: string[] | null;
  categories: boolean;
  /** The score of an evaluation with the typical value of every indicator. Null if the model gives none. */
  baseline: number | null;
  changes: { indicator: string; value: number }[];
  sections: SectionExplanation[];
  standing: Standing | null;
  trend: (Pick<TrendPoint, 'term' | 'sections' | 'score' | 'low' | 'high' | 'standing' | 'break'> & {
    method: string;
  })[];
  /** Whether `trend` is known to be in time order. */
  ordered: boolean;
}

/** Over all of a teacher's sections. For one section, it covers every coalition of 12 indicators. */
const PREDICTIONS = 4096;

interface Change {
  column: number;
  value: number;
}

/** An indicator may be given by its name or by its label. */
function resolveChange(profiles: readonly Profile[], name: string, value: number): Change {
  const names = profiles.map((profile) => profile.name);
  const byName = columnNamed(names, name);
  const column =
    byName >= 0
      ? byName
      : columnNamed(
          profiles.map(({ label }) => label),
          name,
        );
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
    .map(({ name, label, typical }, j) => ({
      indicator: name,
      label,
      value: known(values[j]),
      typical: known(typical),
      contribution: shares[j],
    }))
    .sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
}

function whatIfs({ model }: Results, x: Matrix, changes: Change[]): SectionExplanation['whatIf'][] {
  if (changes.length === 0) return [];
  const changed = changes.reduce((rows, { column, value }) => withColumn(rows, column, () => value), x);
  const grades = predictGrades(model, changed);
  if (isCategorical(model.rating)) return grades.map((grade) => ({ score: null, grade, change: null }));
  const round = (score: number) => roundScore(score, scoreScale(model.rating));
  const before = predictScores(model, x);
  return Array.from(predictScores(model, changed), (score, i) => ({
    score: round(score),
    grade: grades[i] || null,
    change: round(round(score) - round(before[i])),
  }));
}

/** `results` are those of the term to explain, and `record` has all the teacher's terms. `changes` asks what if. */
export function explainTeacher(
  results: Results,
  record: readonly TeacherTerm[],
  { changes = new Map(), ordered = true }: { changes?: ReadonlyMap<string, number>; ordered?: boolean } = {},
): Explanation {
  const { model, dataset, scores, programme, summary } = results;
  const [{ teacher }] = record[record.length - 1].sections;
  const term = summary.terms[summary.terms.length - 1];
  const now = record.find((own) => own.term === term);
  if (!now) throw new Rejection(`there is no teacher "${teacher}" in term "${term}"`);
  const own = [...scores.keys()].filter((at) => scores[at].term === term && sameTeacher(scores[at].teacher, teacher));

  const profiles = indicatorProfiles(results);
  const settings = [...changes].map(([indicator, value]) => resolveChange(profiles, indicator, value));
  const x = indicatorMatrix(model, { ...dataset, evaluations: own.map((at) => dataset.evaluations[at]) });
  const predict = (rows: Matrix) => predictScores(model, rows);
  const budget = { predictionsPerRow: PREDICTIONS / x.rows, seed: programme.seed };
  const shap = x.cols > 0 && !isCategorical(model.rating) ? shapValues(predict, x, typicalRow(profiles), budget) : null;
  const [outcomes, ranks, scale] = [whatIfs(results, x, settings), percentiles(scores), scoreScale(model.rating)];
  const explainSection = (at: number, i: number): SectionExplanation => {
    const { section, department, responses, score, low, high, grade, status, method, caution = '' } = scores[at];
    const isOpen = isScored(scores[at]) && !rowOf(x, i).every(Number.isNaN);
    const shares = isOpen && shap ? rowOf(shap.contributions, i) : null;
    return {
      ...{ section, department, responses, score, low, high, grade, status, method, caution },
      reply: now.sections.find((other) => other.section === section)?.reply?.text ?? null,
      percentile: { department: ranks.department[at], institution: ranks.institution[at] },
      explained: shap && shares ? roundScore(shap.baseline + sum(shares), scale) : null,
      contributions: shares ? contributionsOf(profiles, rowOf(x, i), shares) : [],
      whatIf: isOpen ? (outcomes[i] ?? null) : null,
    };
  };
  return {
    teacher,
    term,
    method: model.method,
    scale,
    grades: model.rating.kind === 'grade' ? model.rating.grades : null,
    categories: isCategorical(model.rating),
    baseline: shap?.baseline ?? null,
    changes: settings.map(({ column, value }) => ({ indicator: profiles[column].name, value })),
    sections: own.map(explainSection),
    standing: now.standing,
    trend: trendOf(record).map((point) => {
      const { term, sections, score, low, high, standing, methods } = point;
      return { term, sections, score, low, high, method: methods.join(', '), standing, break: point.break };
    }),
    ordered,
  };
}
