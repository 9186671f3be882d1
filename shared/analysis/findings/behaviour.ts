import { scoreScale } from '../../domain/rating.ts';
import type { IndicatorRows } from '../../learning/inputs/indicator-matrix.ts';
import { type Model, predictGrades, predictScores } from '../../learning/model/model.ts';
import { fuzzyRules } from '../../learning/model/rules.ts';
import type { Matrix } from '../../numerics/matrix.ts';
import { Random } from '../../numerics/random.ts';
import { clamp } from '../../numerics/stats.ts';
import { type Importance, rankIndicators, shuffleIndicators } from '../explain/importance.ts';
import { CURVE_POINTS, type Dependence, partialDependence } from '../explain/partial-dependence.ts';
import { digitsFor } from '../explain/precision.ts';
import { evenlySpaced } from '../explain/probes.ts';
import { type Profile, typicalRow } from '../explain/profiles.ts';
import { rulesInWords, type WordedRules } from '../explain/rule-words.ts';
import { shapValues } from '../explain/shap.ts';
import { findReversals, type Reversal, withNoise } from '../explain/stability.ts';
import type { Results } from '../results/results.ts';

/** How the model behaves, from trying it on samples that run evenly from the lowest score to the highest. */
export interface Behaviour {
  samples: { shap: number; shuffle: number; dependence: number; noise: number };
  importance: Importance[];
  /** Those of them that move the scores by enough to be seen. */
  moving: Importance[];
  dependence: Dependence[];
  reversals: Reversal[];
  /** Null without grades. */
  changedGrades: number | null;
  rules: WordedRules | null;
}

/** For each measure, the most rows and the most predictions. They are counted, not timed, so any machine gives the same. */
const BUDGETS = {
  shap: { rows: 400, predictions: 12_000 },
  shuffle: { rows: 120, predictions: 4000 },
  dependence: { rows: 100, predictions: 4200 },
  noise: { rows: 1000, predictions: 1000 },
};
const LEAST_SAMPLE = 30;
const CURVES = 6;
const RULES = 4;

/** How many of the rows change their grade under a little noise. Null without grades. */
function changedGrades(model: Model, x: Matrix, profiles: Profile[], random: Random): number | null {
  if (model.rating.kind === 'number' && model.bands.length === 0) return null;
  const before = predictGrades(model, x);
  return predictGrades(model, withNoise(x, profiles, random)).filter((grade, i) => grade !== before[i]).length;
}

/** `x` holds the indicators of the evaluations that got `scores`. */
export function probeModel(
  { model, programme: { seed } }: Results,
  x: IndicatorRows,
  scores: readonly number[],
  profiles: Profile[],
): Behaviour {
  const predict = (rows: Matrix) => predictScores(model, rows);
  const random = new Random(seed, 'report');
  const ranked = [...scores.keys()].sort((a, b) => scores[a] - scores[b]);
  const sampleFor = (use: keyof typeof BUDGETS, perRow: number) => {
    const { rows, predictions } = BUDGETS[use];
    return x.take(evenlySpaced(ranked, clamp(Math.floor(predictions / perRow), LEAST_SAMPLE, rows)));
  };

  // An indicator at its typical value costs nothing to explain, and counts are mostly typical.
  // For a mean over rows, one order each of many rows beats many orders of a few.
  const reference = typicalRow(profiles);
  const pilot = sampleFor('shap', x.cols);
  const players = pilot.data.filter((value, at) => value !== reference[at % x.cols]).length / pilot.rows;
  const explained = sampleFor('shap', players + 1);
  const shap = shapValues(predict, explained, reference, { predictionsPerRow: players, seed });
  const shuffled = sampleFor('shuffle', Math.min(x.cols, 2 * players) + 1);
  const donors = x.take(Array.from({ length: shuffled.rows }, () => random.below(x.rows)));
  const shuffles = shuffleIndicators(predict, shuffled, donors);
  const importance = rankIndicators(shap.contributions, shuffles);
  const leastShown = 0.5 / 10 ** digitsFor(scoreScale(model.rating));
  const moving = importance.filter((entry) => entry.shap >= leastShown / 10);
  const leading = moving.slice(0, CURVES);
  const varied = sampleFor('dependence', CURVES * CURVE_POINTS);
  const tried = sampleFor('noise', 1);
  const rules = fuzzyRules(model, explained, RULES);
  return {
    samples: { shap: explained.rows, shuffle: shuffled.rows, dependence: varied.rows, noise: tried.rows },
    importance,
    moving,
    dependence: partialDependence(
      predict,
      varied,
      profiles,
      leading.map(({ column }) => column),
    ),
    reversals: findReversals(shuffled, donors, shuffles, model.directions, leastShown),
    changedGrades: changedGrades(model, tried, profiles, random),
    rules: rules && rulesInWords(rules, profiles, scoreScale(model.rating)),
  };
}
