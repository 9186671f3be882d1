import { scoreScale } from '../../domain/rating.ts';
import { predictGrades, predictScores } from '../../learning/model/model.ts';
import { fuzzyRules } from '../../learning/model/rules.ts';
import { type Matrix, takeRows } from '../../numerics/matrix.ts';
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
  dependence: Dependence[];
  reversals: Reversal[];
  changedGrades: number;
  rules: WordedRules | null;
}

/** The predictions that a report spends. They are counted, not timed, so that it is the same on any machine. */
const PREDICTIONS = { least: 2000, perEvaluation: 2, most: 20_000 };
const SHARES = { shap: 0.5, shuffle: 0.25, dependence: 0.15, noise: 0.1 };
const LEAST_SAMPLE = 8;
const CURVES = 6;
const RULES = 4;

/** `x` holds the indicators of `scored`. */
export function probeModel(
  { model, programme: { seed } }: Results,
  x: Matrix,
  scored: readonly { score: number; grade: string }[],
  profiles: Profile[],
): Behaviour {
  const predict = (rows: Matrix) => predictScores(model, rows);
  const random = new Random(seed, 'report');
  const budget = clamp(PREDICTIONS.perEvaluation * x.rows, PREDICTIONS.least, PREDICTIONS.most);
  const ranked = [...scored.keys()].sort((a, b) => scored[a].score - scored[b].score);
  const rowsFor = (use: keyof typeof SHARES, perRow: number) =>
    evenlySpaced(ranked, Math.max(LEAST_SAMPLE, Math.floor((SHARES[use] * budget) / perRow)));
  const sampleFor = (use: keyof typeof SHARES, perRow: number) => takeRows(x, rowsFor(use, perRow));

  // An indicator at its typical value costs nothing to explain, and counts are mostly typical.
  // For a mean over rows, one order each of many rows beats many orders of a few.
  const reference = typicalRow(profiles);
  const pilot = sampleFor('shap', x.cols);
  const players = pilot.data.filter((value, at) => value !== reference[at % x.cols]).length / pilot.rows;
  const explained = sampleFor('shap', players + 1);
  const shap = shapValues(predict, explained, reference, { predictionsPerRow: players, seed });
  const shuffled = sampleFor('shuffle', Math.min(x.cols, 2 * players) + 1);
  const shuffles = shuffleIndicators(predict, shuffled, x, random);
  const importance = rankIndicators(shap.contributions, shuffles);
  const leading = importance.filter((entry) => entry.shap > 0).slice(0, CURVES);
  const varied = sampleFor('dependence', CURVES * CURVE_POINTS);
  const tried = rowsFor('noise', 1);
  const jittered = withNoise(takeRows(x, tried), profiles, random);
  const directions = profiles.map(({ direction }) => direction);
  const columns = leading.map(({ column }) => column);
  const rules = fuzzyRules(model, explained, RULES);
  return {
    samples: { shap: explained.rows, shuffle: shuffled.rows, dependence: varied.rows, noise: jittered.rows },
    importance,
    dependence: partialDependence(predict, varied, profiles, columns),
    reversals: findReversals(shuffled, shuffles, directions, 0.5 / 10 ** digitsFor(scoreScale(model.rating))),
    changedGrades: predictGrades(model, jittered).filter((grade, i) => grade !== scored[tried[i]].grade).length,
    rules: rules && rulesInWords(rules, profiles),
  };
}
