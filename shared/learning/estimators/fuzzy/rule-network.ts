import type { Clustering } from '../../../numerics/kernels/clusters.ts';
import { multiply } from '../../../numerics/kernels/dense.ts';
import { firingStrengths, outputsOf, type RuleLayer, withTrainer } from '../../../numerics/kernels/descent.ts';
import { columnOf, fromRows, type Matrix } from '../../../numerics/matrix.ts';
import { clamp, mean } from '../../../numerics/stats.ts';
import type { Examples, FitContext, FuzzyRule, MembershipCurve, Shape } from '../family.ts';
import { DESCENT_ALLOWED, type DescentSettings, descentOf } from '../network/descent.ts';
import { meanPrediction, targetsOf } from '../outputs.ts';
import { between, ownChain } from '../settings.ts';
import { fitStandardizer, type Standardizer, standardize } from '../standardize.ts';
import { cluster, clusterCost } from './clusters.ts';
import { sampleCurve } from './curves.ts';

export type RuleSettings = DescentSettings & {
  rules: number;
  /** Scales the Gaussians' first widths. */
  overlap: number;
};

export const RULE_ALLOWED = { ...DESCENT_ALLOWED, overlap: between(0.1, 20) };

export interface RuleState {
  standardizer: Standardizer;
  layer: RuleLayer;
  /** Centres, sharpnesses and consequents; see kernels/assembly/descent/rule-layer.ts. */
  weights: Float32Array;
  grades: boolean;
}

/** The form of a family's consequents, and how they are initialized. */
export interface ConsequentKind {
  linear: boolean;
  /** The first consequents: outputs × rules × terms. */
  start(clustering: Clustering): ArrayLike<number>;
  /** Their penalty, as a multiple of that on the premises. */
  penaltyFactor: number;
}

/** One σ for all rules and inputs, under which a typical row's nearest rule fires at about e^(−1/2). */
export const typicalWidth = ({ distances }: Clustering) => Math.max(0.1, Math.sqrt(mean(distances)));

/** Places the rules by k-means, then trains everything by gradient descent, with a penalty on the distance from the start. */
export function fitRules(
  examples: Examples,
  settings: RuleSettings,
  kind: ConsequentKind,
  context: FitContext,
): RuleState {
  const standardizer = fitStandardizer(examples.x);
  const x = standardize(standardizer, examples.x);
  const targets = targetsOf(examples);
  const random = context.random('rules');
  const clustering = cluster(x, settings.rules, random);
  const centres = clustering.centres.data;
  const consequents = kind.start(clustering);

  const start = new Float32Array(2 * centres.length + consequents.length);
  start.fill(1 / (settings.overlap * typicalWidth(clustering))).set(centres);
  start.set(consequents, 2 * centres.length);
  const penalty = settings.alpha / x.rows;
  const penalties = new Float32Array(start.length).fill(penalty).fill(kind.penaltyFactor * penalty, 2 * centres.length);

  const layer = { rules: clustering.centres.rows, linear: kind.linear, outputs: targets.cols };
  const weights = withTrainer(layer, { x, targets, batch: settings.batch }, (trainer) =>
    trainer.descend({ ...descentOf(settings), start, anchors: start, penalties }, random, context),
  );
  return { standardizer, layer, weights, grades: examples.classes > 0 };
}

export function rulesCost(shape: Shape, { rules, epochs, batch }: RuleSettings, linear: boolean): number {
  const { rows, inputs, classes } = shape;
  const outputs = classes || 1;
  const weights = rules * (2 * inputs + outputs * (linear ? inputs + 1 : 1));
  const pass = 1e-5 + 1.4e-7 * weights + rules * (2e-6 + 6e-7 * outputs);
  return (
    0.1 + rows * (2e-4 + 2e-5 * inputs) + clusterCost(shape, rules) + epochs * rows * (pass + (2e-6 * weights) / batch)
  );
}

function predictRules({ standardizer, layer, weights, grades }: RuleState, x: Matrix): Matrix {
  return meanPrediction(outputsOf(layer, [weights], standardize(standardizer, x)), grades);
}

function premisesOf({ standardizer, layer, weights }: RuleState, rule: number): MembershipCurve[] {
  const { centres, scales } = standardizer;
  return Array.from(centres, (middle, input) => {
    const centre = weights[rule * centres.length + input];
    const sharpness = weights[(layer.rules + rule) * centres.length + input];
    const peak = scales[input] ? clamp(middle + centre / scales[input], 0, 1) : middle;
    return sampleCurve(input, peak, (value) =>
      Math.exp(-((sharpness * ((value - middle) * scales[input] - centre)) ** 2) / 2),
    );
  });
}

/** One rule's own consequent, where its premises peak. */
function conclusionOf({ standardizer, layer, weights, grades }: RuleState, rule: number, peaks: number[]): number[] {
  const terms = [...(layer.linear ? standardize(standardizer, fromRows([peaks])).data : []), 1];
  const consequents = {
    rows: layer.outputs * layer.rules,
    cols: terms.length,
    data: Float64Array.from(weights.subarray(2 * layer.rules * peaks.length)),
  };
  const { data } = multiply(consequents, fromRows(terms.map((term) => [term])));
  const outputs = columnOf({ rows: layer.outputs, cols: layer.rules, data }, rule);
  return [...meanPrediction([{ rows: 1, cols: outputs.length, data: outputs }], grades).data];
}

function listRules(state: RuleState, x: Matrix, count: number): FuzzyRule[] {
  const firing = firingStrengths(state.layer, state.weights, standardize(state.standardizer, x));
  return Array.from({ length: firing.cols }, (_, rule) => ({ rule, strength: mean(columnOf(firing, rule)) }))
    .sort((a, b) => b.strength - a.strength)
    .slice(0, count)
    .map(({ rule, strength }) => {
      const premises = premisesOf(state, rule);
      return {
        strength,
        premises,
        conclusion: conclusionOf(
          state,
          rule,
          premises.map(({ peak }) => peak),
        ),
      };
    });
}

/** What `ts-fuzzy` and `fnn` have in common as families. */
export const RULE_FAMILY = { readable: true, chain: ownChain, predict: predictRules, rules: listRules };
