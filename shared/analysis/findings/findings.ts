import type { Evaluation } from '../../domain/dataset.ts';
import type { Scale } from '../../domain/programme.ts';
import { scoreScale } from '../../domain/rating.ts';
import { indicatorMatrix } from '../../learning/model/model.ts';
import type { Matrix } from '../../numerics/matrix.ts';
import { Random } from '../../numerics/random.ts';
import { digitsFor } from '../../views/common/format.ts';
import { indicatorProfiles, type Profile } from '../explain/profiles.ts';
import { type AttributeAudit, auditFairness } from '../fairness/audit.ts';
import { disputedRatings } from '../fairness/disputed-ratings.ts';
import { outOfFoldPredictions, type Prediction } from '../fairness/predictions.ts';
import { unusualRows } from '../fairness/unusual.ts';
import type { Results } from '../results/results.ts';
import { type Behaviour, probeModel } from './behaviour.ts';

export interface ScoredEvaluation {
  evaluation: Evaluation;
  score: number;
  low: number;
  high: number;
  grade: string;
}

/** A run's results, and all that the run report works out from them. */
export interface Findings extends Results {
  scale: Scale;
  /** The decimals with which scores are shown. */
  digits: number;
  /** Best first. */
  grades: string[];
  scored: ScoredEvaluation[];
  profiles: Profile[];
  predictions: Prediction[];
  /** Null when nothing was scored. */
  behaviour: Behaviour | null;
  audits: AttributeAudit[];
  disputed: Prediction[];
  unusual: (ScoredEvaluation & { column: number; value: number })[];
}

function findUnusual(
  { model, training, programme }: Results,
  scored: ScoredEvaluation[],
  x: Matrix,
  profiles: Profile[],
) {
  if (!training?.evaluations.length) return [];
  return unusualRows(
    { x, teachers: scored.map(({ evaluation }) => evaluation.teacher) },
    { x: indicatorMatrix(model, training), teachers: training.evaluations.map(({ teacher }) => teacher) },
    profiles,
    new Random(programme.seed, 'unusual'),
  ).map(({ row, column }) => ({ ...scored[row], column, value: x.data[row * x.cols + column] }));
}

export function findingsOf(results: Results): Findings {
  const { model, dataset, scores, summary } = results;
  const scored: ScoredEvaluation[] = [];
  scores.forEach(({ score, low, high, grade }, i) => {
    if (score === null || low === null || high === null || grade === null) return;
    scored.push({ evaluation: dataset.evaluations[i], score, low, high, grade });
  });
  const x = indicatorMatrix(model, { ...dataset, evaluations: scored.map(({ evaluation }) => evaluation) });
  const profiles = indicatorProfiles(results);
  const predictions = outOfFoldPredictions(results);
  const scale = scoreScale(model.rating);
  return {
    ...results,
    scale,
    digits: digitsFor(scale),
    grades: model.rating.kind === 'grade' ? model.rating.grades.toReversed() : model.bands.map(({ grade }) => grade),
    scored,
    profiles,
    predictions,
    behaviour: x.rows > 0 && x.cols > 0 ? probeModel(results, x, scored, profiles) : null,
    audits: auditFairness(dataset.attributes, scored, predictions),
    disputed: disputedRatings(predictions, model.rating).filter((row) => summary.terms.includes(row.evaluation.term)),
    unusual: findUnusual(results, scored, x, profiles),
  };
}
