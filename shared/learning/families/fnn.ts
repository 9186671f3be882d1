import { transpose } from '../../numerics/kernels/dense.ts';
import { sum } from '../../numerics/stats.ts';
import { combinations, type Examples, type Family } from '../estimators/family.ts';
import { clusterMeans } from '../estimators/fuzzy/clusters.ts';
import {
  type ConsequentKind,
  fitRules,
  RULE_ALLOWED,
  RULE_FAMILY,
  type RuleSettings,
  type RuleState,
  rulesCost,
} from '../estimators/fuzzy/rule-network.ts';
import { chooseRuleCount, likelyRules, sizingCost } from '../estimators/fuzzy/sizing.ts';
import { schedule } from '../estimators/network/descent.ts';
import { targetsOf } from '../estimators/outputs.ts';
import { whole } from '../estimators/settings.ts';

/** With `rules` at 0, the similarity measure S(L) chooses their number. */
const defaults: RuleSettings = {
  rules: 0,
  overlap: 2.5,
  optimizer: 'adam',
  rate: 0.03,
  alpha: 5,
  epochs: 100,
  batch: 32,
};

/** As its paper trains it: by gradient descent without a penalty. The paper gives no rate or epochs. */
export const PLAIN_FNN: RuleSettings = { ...defaults, optimizer: 'momentum', rate: 0.05, alpha: 0, epochs: 500 };

/** A rule starts by concluding its cluster's mean rating, or the logarithms of its shares of the grades. */
function constants(examples: Examples): ConsequentKind {
  return {
    linear: false,
    penaltyFactor: 0.02,
    start(clustering) {
      const { data } = transpose(clusterMeans(clustering, targetsOf(examples), 1));
      return examples.classes ? data.map((share) => Math.log(share + 0.01)) : data;
    },
  };
}

/** The fuzzy neural network: Gaussian rules placed by k-means, constant consequents, and back-propagation. */
export const fnn: Family<RuleSettings, RuleState> = {
  ...RULE_FAMILY,
  name: 'fnn',
  defaults,
  allowed: { ...RULE_ALLOWED, rules: whole(0, 500) },
  grid: (shape, effort) =>
    effort === 'paper'
      ? combinations(PLAIN_FNN, { rules: [0, 5] })
      : combinations({ ...defaults, ...schedule(shape) }, { alpha: [5, 20, 1] }),
  cost: (shape, chain) =>
    sum(
      chain.map((settings) =>
        settings.rules
          ? rulesCost(shape, settings, false)
          : sizingCost(shape) + rulesCost(shape, { ...settings, rules: likelyRules(shape) }, false),
      ),
    ),
  fit: (examples, chain, context) =>
    chain.map((settings) => {
      const rules = settings.rules || chooseRuleCount(examples, context);
      return fitRules(examples, { ...settings, rules }, constants(examples), context);
    }),
};
