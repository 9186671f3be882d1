/** The models that the papers set against each other, and the same rivals as they are tuned today. */
import { combinations, type Settings, type Shape } from '../estimators/family.ts';
import { PLAIN_NETWORK } from '../estimators/network/network.ts';
import { ANFIS_PAPER_NETWORK, TS_PAPER_NETWORK } from '../families/bp.ts';
import { PLAIN_FNN } from '../families/fnn.ts';
import { familyNamed } from '../families/registry.ts';
import { TS_PAPER_MODEL } from '../families/ts-fuzzy.ts';
import type { InputKind } from '../inputs/input-kind.ts';
import type { Trial } from './experiment.ts';

export interface Contender {
  family: string;
  /** Its inputs and its budget, in words. */
  budget: string;
  trials(shapes: Record<InputKind, Shape>): Trial[];
}

export function trialOf(name: string, settings: Settings, inputs: InputKind = 'all'): Trial {
  const family = familyNamed(name);
  return { family, inputs, settings: { ...family.defaults, ...settings } };
}

function fixed(family: string, budget: string, settings: Settings = {}, inputs: InputKind = 'all'): Contender {
  return { family, budget, trials: () => [trialOf(family, settings, inputs)] };
}

function paperGrid(family: string, budget: string): Contender {
  const { grid, inputs = 'all' } = familyNamed(family);
  return {
    family,
    budget,
    trials: (shapes) => grid(shapes[inputs], 'paper').map((settings) => trialOf(family, settings, inputs)),
  };
}

/** The family's standard grid in full, times any further values, on all indicators and on the factor scores. */
export function tuned(family: string, further: Record<string, number[]> = {}): Contender {
  return {
    family,
    budget: `its standard grid${Object.entries(further)
      .map(([name, values]) => ` with ${values.join(', ')} ${name}`)
      .join('')}, on all indicators or the factor scores`,
    trials: (shapes) =>
      (['all', 'factors'] as const).flatMap((inputs) =>
        familyNamed(family)
          .grid(shapes[inputs], 'standard')
          .flatMap((settings) => combinations(settings, further))
          .map((settings) => trialOf(family, settings, inputs)),
      ),
  };
}

/**
 * A paper's model with today's practice open to it: its paper's trials, its standard grid, and the first trial of that
 * grid again at the paper's `size`.
 */
export function modernized(contender: Contender, size: Settings = {}): Contender {
  const { family, budget, trials } = tuned(contender.family);
  return {
    family,
    budget: `the paper's trials, and ${budget}`,
    trials(shapes) {
      const standard = trials(shapes);
      const sized = Object.keys(size).length > 0 ? [trialOf(family, { ...standard[0].settings, ...size })] : [];
      return [...contender.trials(shapes), ...standard, ...sized];
    },
  };
}

/** Where a paper gives no settings for a rival, it gets those of scikit-learn or XGBoost out of the box. */
const LIBRARY_DEFAULTS = {
  svm: { C: 1, gamma: 1 },
  'random-forest': { trees: 100, inputs: 1 },
  boosting: { rounds: 100, rate: 0.3, depth: 6, sample: 1 },
  'naive-bayes': { smoothing: 1e-9 },
  knn: { k: 5 },
  'decision-tree': { depth: 64, leaf: 1 },
};

export function untuned(family: keyof typeof LIBRARY_DEFAULTS, inputs: InputKind = 'all'): Contender {
  const budget = `library defaults${inputs === 'factors' ? ', on the factor scores' : ''}`;
  return fixed(family, budget, LIBRARY_DEFAULTS[family], inputs);
}

const PLAIN = `${PLAIN_NETWORK.hidden} sigmoid units, ${PLAIN_NETWORK.epochs} epochs of momentum descent at rate ${PLAIN_NETWORK.rate}`;
export const searchedBp = (family: string) => paperGrid(family, `a population of 30 for 100 iterations, then ${PLAIN}`);
export const PLAIN_BP = fixed('bp', PLAIN, PLAIN_NETWORK);
export const K_MEANS = fixed('k-means', 'five clusters');

export const ANFIS = paperGrid('anfis', '216 trials of up to 200 epochs, on the factor scores');
export const NFIS = paperGrid('nfis', 'the same 12 partitions, on the factor scores');
export const ANFIS_BP = fixed(
  'bp',
  '16 and 10 sigmoid units, 500 epochs at rate 0.5, on the factor scores',
  ANFIS_PAPER_NETWORK,
  'factors',
);

export const TS_FUZZY = fixed('ts-fuzzy', '45 rules, 5,000 epochs at rate 0.05', TS_PAPER_MODEL);
export const TS_BP = fixed('bp', '45 sigmoid units, 5,000 epochs at rate 0.05', TS_PAPER_NETWORK);

export const GA_SVM = paperGrid('ga-svm', '20 genomes for 20 generations, in five folds');

export const sizedFnn = (epochs: number) =>
  fixed('fnn', `rules by S(L), ${epochs} epochs of momentum descent`, { ...PLAIN_FNN, epochs });
export const basicFnn = (epochs: number) =>
  fixed('fnn', `five rules, ${epochs} epochs of momentum descent`, { ...PLAIN_FNN, rules: 5, epochs });
