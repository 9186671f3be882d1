import { scoreScale } from '../../domain/rating.ts';
import type { Scale } from '../../domain/scale.ts';
import type { Standing } from '../../domain/standing.ts';
import { indicatorMatrix } from '../../learning/model/model.ts';
import type { Matrix } from '../../numerics/matrix.ts';
import { Random } from '../../numerics/random.ts';
import { digitsFor } from '../explain/precision.ts';
import { indicatorProfiles, type Profile } from '../explain/profiles.ts';
import { unusualRows } from '../explain/unusual.ts';
import { type AttributeAudit, auditFairness } from '../fairness/audit.ts';
import { disputedRatings } from '../fairness/disputed-ratings.ts';
import { type Percentiles, percentiles } from '../fairness/percentiles.ts';
import { outOfFoldPredictions, type Prediction } from '../fairness/predictions.ts';
import type { Results } from '../results/results.ts';
import { type Shortlists, shortlists } from '../standing/shortlists.ts';
import { type Behaviour, probeModel } from './behaviour.ts';
import { type DataQuality, dataQualityOf } from './data-quality.ts';
import { type Distribution, distributionOf, type ScoredEvaluation } from './distribution.ts';
import { factorMembers } from './factor-members.ts';
import { type Fit, fitOf } from './fit.ts';

/** A run's results, and all that the run report works out from them. */
export interface Findings extends Results {
  scale: Scale;
  /** The decimals with which scores are shown. */
  digits: number;
  /** Best first. */
  grades: string[];
  scored: ScoredEvaluation[];
  dataQuality: DataQuality;
  distribution: Distribution;
  percentiles: Percentiles;
  /** The indicators of each factor, by position in the factor analysis. */
  factorMembers: number[][];
  fit: Fit;
  /** As of the run's last term. */
  shortlists: Shortlists;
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

export function findingsOf(results: Results, standings: readonly Standing[] = []): Findings {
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
  const grades =
    model.rating.kind === 'grade' ? model.rating.grades.toReversed() : model.bands.map(({ grade }) => grade);
  return {
    ...results,
    scale,
    digits: digitsFor(scale),
    grades,
    scored,
    shortlists: shortlists(standings.filter(({ term }) => term === summary.terms.at(-1))),
    dataQuality: dataQualityOf(dataset, scores),
    distribution: distributionOf(scored, model, grades, summary.terms),
    percentiles: percentiles(scores),
    factorMembers: summary.factors ? factorMembers(summary.factors) : [],
    fit: fitOf(predictions, model.rating.kind === 'grade' ? grades : []),
    profiles,
    predictions,
    behaviour: x.rows > 0 && x.cols > 0 ? probeModel(results, x, scored, profiles) : null,
    audits: auditFairness(dataset.attributes, scored, predictions),
    disputed: disputedRatings(predictions, model.rating).filter((row) => summary.terms.includes(row.evaluation.term)),
    unusual: findUnusual(results, scored, x, profiles),
  };
}
