import { isCategorical, ratingValue, scoreScale } from '../../domain/rating.ts';
import type { Scale } from '../../domain/scale.ts';
import type { Standing } from '../../domain/standing.ts';
import { isOrderKnown } from '../../domain/term.ts';
import { indicatorColumns, indicatorRows } from '../../learning/inputs/indicator-matrix.ts';
import { argmax } from '../../numerics/stats.ts';
import { digitsFor } from '../explain/precision.ts';
import { indicatorProfiles, labelsOf, type Profile } from '../explain/profiles.ts';
import { type AttributeAudit, auditFairness, type FlaggedGap, flaggedGaps } from '../fairness/audit.ts';
import { beatsCommonestGrade, disputedRatings } from '../fairness/disputed-ratings.ts';
import { heldOutPredictions, type Prediction } from '../fairness/predictions.ts';
import { isScored } from '../feedback/sections.ts';
import type { Results } from '../results/results.ts';
import { OBSERVED, UNLIKE_RATED } from '../scoring/score-dataset.ts';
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
  /** Best first; empty for numeric scores without bands. */
  grades: string[];
  /** Whether the run's terms are known to be in time order. */
  ordered: boolean;
  /** What pages call an indicator. */
  labelOf(name: string): string;
  scored: ScoredEvaluation[];
  /** How many of the scores are the students' own ratings. */
  observed: number;
  dataQuality: DataQuality;
  distribution: Distribution;
  /** The indicators of each factor, by position in the factor analysis. */
  factorMembers: number[][];
  fit: Fit;
  /** As of the run's last term. Null where nobody has a standing, as in a held run. */
  shortlists: Shortlists | null;
  profiles: Profile[];
  predictions: Prediction[];
  /** Null for categories, without indicators, and where nothing was scored. */
  behaviour: Behaviour | null;
  /** Empty for categories, between which there is no gap to measure. */
  audits: (AttributeAudit & { flagged: FlaggedGap[] })[];
  /** Null where the ratings could not be checked. A model without skill cannot call one doubtful. */
  disputed: (Prediction & { published: ScoredEvaluation })[] | null;
  /** With the indicator that is farthest from typical, farthest first. */
  unusual: (ScoredEvaluation & { column: number; value: number })[];
}

function unusualRows(scored: ScoredEvaluation[], columns: number[], profiles: Profile[]): Findings['unusual'] {
  return scored
    .flatMap((row) => {
      if (!row.caution?.includes(UNLIKE_RATED)) return [];
      const values = columns.map((j) => row.evaluation.values[j] ?? Number.NaN);
      const distances = values.map((value, j) => Math.abs(value - profiles[j].typical) / profiles[j].deviation || 0);
      const column = argmax(distances);
      return { ...row, column, value: values[column], distance: distances[column] };
    })
    .sort((a, b) => b.distance - a.distance);
}

function auditsOf(
  { dataset, model }: Results,
  scored: ScoredEvaluation[],
  predictions: Prediction[],
  observed: number,
) {
  if (dataset.attributes.length === 0 || isCategorical(model.rating)) return [];
  const predicted = new Map(predictions.map(({ evaluation, score }) => [evaluation, score]));
  const rows = scored.map(({ evaluation, score }) => ({
    evaluation,
    score: score ?? Number.NaN,
    rating: ratingValue(evaluation.rating, model.kind === 'learned' ? model.rating : dataset.rating),
    predicted: predicted.get(evaluation),
  }));
  return auditFairness(dataset.attributes, rows, observed < scored.length / 2).map((audit) => ({
    ...audit,
    flagged: flaggedGaps(audit),
  }));
}

function disputedOf(
  { model, summary }: Results,
  scored: ScoredEvaluation[],
  predictions: Prediction[],
): Findings['disputed'] {
  const hasSkill = summary.status !== 'held' && beatsCommonestGrade(summary.estimate);
  if (!hasSkill || predictions.length === 0 || isCategorical(model.rating)) return null;
  const rows = new Map(scored.map((row) => [row.evaluation, row]));
  return disputedRatings(predictions, model.rating).flatMap((prediction) => {
    const published = rows.get(prediction.evaluation);
    return published ? { ...prediction, published } : [];
  });
}

/** `standings` are those of the run's last term. */
export function findingsOf(results: Results, standings: readonly Standing[] = []): Findings {
  const { model, dataset, scores, summary, programme } = results;
  const scored = scores.flatMap(({ score, low, high, grade, method, caution, status }, i): ScoredEvaluation[] =>
    isScored({ status }) ? [{ evaluation: dataset.evaluations[i], score, low, high, grade, method, caution }] : [],
  );
  const observed = scored.filter(({ method }) => method === OBSERVED).length;
  const x = indicatorRows(model, { ...dataset, evaluations: scored.map(({ evaluation }) => evaluation) });
  const profiles = indicatorProfiles(results);
  const predictions = heldOutPredictions(results);
  const scale = scoreScale(model.rating);
  const grades =
    model.rating.kind === 'grade' ? model.rating.grades.toReversed() : model.bands.map(({ grade }) => grade);
  const canProbe = x.rows > 0 && x.cols > 0 && !isCategorical(model.rating);
  const latest = standings.filter(({ term }) => term === summary.terms.at(-1));
  return {
    ...results,
    scale,
    digits: digitsFor(scale),
    grades,
    ordered: isOrderKnown(summary.terms, programme),
    labelOf: labelsOf(dataset),
    scored,
    observed,
    dataQuality: dataQualityOf(dataset, scores),
    distribution: distributionOf(scored, model, grades, summary.terms),
    factorMembers: summary.factors ? factorMembers(summary.factors) : [],
    fit: fitOf(predictions, model.rating.kind === 'grade' ? grades : []),
    shortlists: latest.length > 0 ? shortlists(latest) : null,
    profiles,
    predictions,
    behaviour: canProbe
      ? probeModel(
          results,
          x,
          scored.map(({ score }) => score ?? 0),
          profiles,
        )
      : null,
    audits: auditsOf(results, scored, predictions, observed),
    disputed: disputedOf(results, scored, predictions),
    unusual: unusualRows(scored, indicatorColumns(model, dataset), profiles),
  };
}
