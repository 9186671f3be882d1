/** The numbers behind the papers' figures. Each paper's are made only if one of its claims is tested. */
import { isCategorical, scoreScale } from '../../domain/rating.ts';
import type { History } from '../../numerics/fit-context.ts';
import { Random } from '../../numerics/random.ts';
import { mean } from '../../numerics/stats.ts';
import type { Settings } from '../estimators/family.ts';
import { evenlySpaced } from '../estimators/fuzzy/clusters.ts';
import { fitNetwork, PLAIN_NETWORK } from '../estimators/network/network.ts';
import { ANFIS_PAPER_NETWORK, atRandom, bp, TS_PAPER_NETWORK } from '../families/bp.ts';
import { PLAIN_FNN } from '../families/fnn.ts';
import { TS_PAPER_MODEL } from '../families/ts-fuzzy.ts';
import { gradesOf, scoresOf } from '../model/learned.ts';
import type { Claim, Paper } from './catalogue.ts';
import { trialOf } from './contenders.ts';
import type { Experiment, Trial } from './experiment.ts';
import { meanLoss } from './verdicts.ts';

export interface Series {
  label: string;
  points: [x: number, y: number][];
}

/** Histories are of the first split. Sweeps give the loss on test rows. */
export interface Figures {
  anfis?: { training: Series[]; functions: Series[]; depth: Series[]; units: Series[]; rate: Series[] };
  tsFuzzy?: { training: Series[]; rules: Series[] };
  fnn?: { training: Series[]; sizes: { rules: number; similarity: number; loss: number; chosen: boolean }[] };
  hmipso?: { search: Series[]; training: Series[] };
  /** For each paper's model, against the noise's standard deviation as a share of each indicator's range. */
  noise: { grades: Series[]; scores: Series[] };
}

export const SWEEP_SPLITS = 3;
const MAX_POINTS = 120;
const NOISE_LEVELS = [0.01, 0.02, 0.05, 0.1];

/** What a trial records while it is fitted on the first split. */
function historyOf(experiment: Experiment, history: History, label: string, trial: Trial): Series {
  const points: Series['points'] = [];
  experiment.fit(trial, 0, (kind, step, value) => {
    if (kind === history && Number.isFinite(value)) points.push([step, value]);
  });
  const kept = new Set(evenlySpaced(points.length, MAX_POINTS)).add(points.length - 1);
  return { label, points: points.filter((_, i) => kept.has(i)) };
}

function testLoss(experiment: Experiment, trial: Trial, splits = SWEEP_SPLITS): number {
  return mean(experiment.splits.slice(0, splits).map((_, index) => meanLoss(experiment, experiment.fit(trial, index))));
}

function sweep(
  experiment: Experiment,
  label: string,
  values: number[],
  trialAt: (value: number) => Trial,
  splits?: number,
): Series {
  return { label, points: values.map((value) => [value, testLoss(experiment, trialAt(value), splits)]) };
}

/** `bp` with any number of equal hidden layers, where its own settings allow two. */
const deepNetwork = (layers: number): typeof bp => ({
  ...bp,
  name: `bp with ${layers} layers`,
  fit: (examples, chain, context) =>
    chain.map((settings) => fitNetwork(examples, settings, context, atRandom, new Array(layers).fill(settings.hidden))),
});

function anfisFigures(experiment: Experiment): Figures['anfis'] {
  const anfis = (settings: Settings) => trialOf('anfis', { rate: 0.05, tolerance: 0, ...settings }, 'factors');
  const network = (settings: Settings) => trialOf('bp', { ...ANFIS_PAPER_NETWORK, ...settings }, 'factors');
  return {
    training: [0.01, 0.05, 0.1].map((rate) =>
      historyOf(experiment, 'descent', `rate ${rate}`, anfis({ rate, epochs: 200 })),
    ),
    functions: ['gaussian', 'triangular', 'trapezoidal'].map((shape) =>
      sweep(experiment, shape, [2, 3, 4, 5], (functions) => anfis({ shape, functions })),
    ),
    depth: [
      sweep(experiment, 'BP', [1, 2, 3, 4, 5], (layers) => ({
        ...network({ hidden: 10 }),
        family: deepNetwork(layers),
      })),
    ],
    units: [8, 10, 12, 14].map((hidden2) =>
      sweep(experiment, `${hidden2} in the second layer`, [14, 15, 16, 17, 18, 19, 20], (hidden) =>
        network({ hidden, hidden2 }),
      ),
    ),
    rate: [sweep(experiment, 'BP', [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9], (rate) => network({ rate }))],
  };
}

function tsFuzzyFigures(experiment: Experiment): Figures['tsFuzzy'] {
  const model = (settings: Settings = {}) => trialOf('ts-fuzzy', { ...TS_PAPER_MODEL, ...settings });
  return {
    training: [
      historyOf(experiment, 'descent', 'T-S', model()),
      historyOf(experiment, 'descent', 'BP', trialOf('bp', TS_PAPER_NETWORK)),
    ],
    // The paper pre-trains once, and each of these fits takes seconds.
    rules: [0.03, 0.05, 0.07].map((rate) =>
      sweep(experiment, `rate ${rate}`, [40, 45, 50], (rules) => model({ rules, rate }), 1),
    ),
  };
}

function fnnFigures(experiment: Experiment): Figures['fnn'] {
  const withRules = (rules: number) => trialOf('fnn', { ...PLAIN_FNN, rules });
  const measured = [...new Map(historyOf(experiment, 'similarity', '', withRules(0)).points)].sort(([a], [b]) => a - b);
  const [[chosen]] = measured.toSorted(([, a], [, b]) => a - b);
  return {
    training: [
      historyOf(experiment, 'descent', 'sized by S(L)', withRules(0)),
      historyOf(experiment, 'descent', 'five rules', withRules(5)),
    ],
    sizes: measured.map(([rules, similarity]) => ({
      rules,
      similarity,
      loss: testLoss(experiment, withRules(rules)),
      chosen: rules === chosen,
    })),
  };
}

function hmipsoFigures(experiment: Experiment): Figures['hmipso'] {
  const histories = (history: History, families: string[]) =>
    families.map((family) => historyOf(experiment, history, family.toUpperCase(), trialOf(family, PLAIN_NETWORK)));
  const searched = ['hmipso-bp', 'pso-bp', 'ga-bp', 'gwo-bp'];
  return { search: histories('search', searched), training: histories('descent', [...searched, 'bp']) };
}

/** The share of test rows whose grade changes, and the mean change in their scores as a share of the scale. */
function noiseEffect(experiment: Experiment, { underPaper: { claimant } }: Claim, level: number) {
  const { target, splits } = experiment;
  const { min, max } = scoreScale(target.rating);
  const effects = experiment.tune(claimant.trials(splits[0].plan.shapes)).map(({ predict, test: { x } }, index) => {
    const { plan } = splits[index];
    const random = new Random(plan.seed, `noise ${index}`);
    const deviations = plan.whole.scaling.columns.map((column) => level * (column.max - column.min));
    const noisy = x.data.map((value, at) => value + deviations[at % x.cols] * random.normal());
    const outputs = [predict(x), predict({ ...x, data: noisy })];
    const [grades, scores] = [
      outputs.map((each) => gradesOf(target, each)),
      outputs.map((each) => scoresOf(target, each)),
    ];
    return {
      grades: mean(grades[0].map((grade, i) => Number(grade !== grades[1][i]))),
      scores: mean(scores[0].map((score, i) => Math.abs(score - scores[1][i]))) / (max - min || 1),
    };
  });
  return { grades: mean(effects.map(({ grades }) => grades)), scores: mean(effects.map(({ scores }) => scores)) };
}

export function figuresOf(experiment: Experiment, claims: readonly Claim[]): Figures {
  const firsts = claims.filter((claim) => claim === claims.find(({ paper }) => paper === claim.paper));
  const ofPaper = <Value>(paper: Paper, make: (experiment: Experiment) => Value) =>
    firsts.some((claim) => claim.paper === paper) ? make(experiment) : undefined;
  const effects = firsts.map((claim) => NOISE_LEVELS.map((level) => noiseEffect(experiment, claim, level)));
  const noise = (name: 'grades' | 'scores') =>
    firsts.map(
      ({ paper }, p): Series => ({
        label: paper,
        points: NOISE_LEVELS.map((level, l) => [level, effects[p][l][name]]),
      }),
    );
  return {
    anfis: ofPaper('ANFIS', anfisFigures),
    tsFuzzy: ofPaper('T-S fuzzy network', tsFuzzyFigures),
    fnn: ofPaper('FNN', fnnFigures),
    hmipso: ofPaper('HMIPSO-BP', hmipsoFigures),
    noise: { grades: noise('grades'), scores: isCategorical(experiment.target.rating) ? [] : noise('scores') },
  };
}
