import { columnOf, take, takeRows } from '../../numerics/matrix.ts';
import { sum } from '../../numerics/stats.ts';
import { combinations, type Examples, type Family, type FitContext, type Shape } from '../estimators/family.ts';
import { evenlySpaced } from '../estimators/fuzzy/clusters.ts';
import {
  type ConsequentKind,
  fitRules,
  RULE_ALLOWED,
  RULE_FAMILY,
  type RuleSettings,
  type RuleState,
  rulesCost,
} from '../estimators/fuzzy/rule-network.ts';
import { schedule } from '../estimators/network/descent.ts';
import { whole } from '../estimators/settings.ts';
import { linear } from './linear.ts';

const defaults: RuleSettings = {
  rules: 12,
  overlap: 0.9,
  optimizer: 'adam',
  rate: 0.015,
  alpha: 3,
  epochs: 30,
  batch: 32,
};

/** What the paper chose from its grid. */
export const TS_PAPER_MODEL = { ...defaults, rules: 45, optimizer: 'momentum', rate: 0.05, alpha: 0, epochs: 5000 };

const PAPER_GRID = combinations(TS_PAPER_MODEL, { rules: [45, 40, 50], rate: [0.05, 0.03, 0.07] });

function standardGrid(shape: Shape): RuleSettings[] {
  const first = { ...defaults, ...schedule(shape, 0.4), rules: shape.rows < 200 ? 6 : 12 };
  return [first, { ...first, alpha: 20 }, { ...first, alpha: 0.7, overlap: 1.3 }, { ...first, rules: 2 * first.rules }];
}

/** The settings of the linear model that initializes the consequents. Its penalty grows with the rules' own. */
const initialModel = ({ alpha }: RuleSettings) => [{ ...linear.defaults, alpha: 0.01 + 1.5 * alpha }];

/** Logistic regression is slow on many rows, so it uses a sample; gradient descent then sees all rows. */
const initialRows = (classes: number) => (classes ? 2000 : Number.POSITIVE_INFINITY);

/** Every rule starts as the same line: the one that `linear` fits. */
function lines(examples: Examples, settings: RuleSettings, context: FitContext): ConsequentKind {
  const { x, y, classes } = examples;
  const rows = evenlySpaced(x.rows, initialRows(classes));
  const [{ weights }] = linear.fit(
    { ...examples, x: takeRows(x, rows), y: take(y, rows) },
    initialModel(settings),
    context,
  );
  return {
    linear: true,
    penaltyFactor: 2,
    start({ centres }) {
      const consequents = new Float64Array(weights.data.length * centres.rows);
      for (let line = 0; line < weights.cols * centres.rows; line++) {
        consequents.set(columnOf(weights, Math.floor(line / centres.rows)), line * weights.rows);
      }
      return consequents;
    },
  };
}

/** The Takagi–Sugeno fuzzy network: each rule has its own Gaussians and a linear consequent, all learned by descent. */
export const tsFuzzy: Family<RuleSettings, RuleState> = {
  ...RULE_FAMILY,
  name: 'ts-fuzzy',
  share: 2,
  defaults,
  allowed: { ...RULE_ALLOWED, rules: whole(1, 500) },
  grid: (shape, effort) => (effort === 'paper' ? PAPER_GRID : standardGrid(shape)),
  cost: (shape, chain) =>
    sum(
      chain.map(
        (settings) =>
          linear.cost({ ...shape, rows: Math.min(shape.rows, initialRows(shape.classes)) }, initialModel(settings)) +
          rulesCost(shape, settings, true),
      ),
    ),
  fit: (examples, chain, context) =>
    chain.map((settings) => fitRules(examples, settings, lines(examples, settings, context), context)),
};
