import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { classCount } from '../../domain/rating.ts';
import { range } from '../../numerics/matrix.ts';
import { Random } from '../../numerics/random.ts';
import { mean } from '../../numerics/stats.ts';
import type { Comparison } from '../compare/compare.ts';
import { errorsOf } from '../compare/errors.ts';
import { type PairedTest, pairedTest } from '../compare/paired-test.ts';
import { type Splits, splitsOf } from '../compare/splits.ts';
import { familyNamed } from '../families/registry.ts';
import { lossesOf } from '../search/measures.ts';
import type { RatedRows } from '../training/rated-rows.ts';
import { CLAIMS, type Claim, type Measure } from './catalogue.ts';
import type { Contender } from './contenders.ts';
import { Experiment, type Fit } from './experiment.ts';

export type Verdict = 'holds' | 'probably holds' | 'unclear' | 'probably fails' | 'fails';

export interface Result {
  family: string;
  budget: string;
  trials: number;
  /** The claim's measure, averaged over the splits. */
  value: number;
}

export interface Finding extends PairedTest {
  claimant: Result;
  rival: Result;
  verdict: Verdict;
}

export interface TestedClaim extends Pick<Claim, 'paper' | 'statement' | 'reported' | 'measure'> {
  /** Under the paper's conditions, and against today's practice. */
  underPaper: Finding;
  today: Finding;
}

export interface TestedComparison extends Comparison {
  claims: TestedClaim[];
  /** The ratings on which the claims were tested. */
  claimRatings: number;
}

/** The largest of the papers' data sets. Their budgets were not meant for more, and would take hours. */
const MAX_RATINGS = 1260;
const SIGNIFICANCE = 0.05;

/** On the comparison's own splits or, where it has too many ratings, on splits of a random sample of them. */
export function experimentOn(splits: Splits, programme: Programme): Experiment {
  const { evaluations } = splits.dataset;
  if (evaluations.length <= MAX_RATINGS) return new Experiment(splits);
  const chosen = new Random(programme.seed, 'claims').shuffle(range(evaluations.length)).slice(0, MAX_RATINGS).sort();
  const sample: Dataset = { ...splits.dataset, evaluations: Array.from(chosen, (i) => evaluations[i]) };
  return new Experiment(splitsOf(sample, programme, splits.count));
}

/** "Probably" is a difference that the papers' plain t-test finds, and the corrected test does not. */
export function verdictOf({ difference, p, correctedP }: PairedTest, higherIsBetter: boolean): Verdict {
  if (!(p < SIGNIFICANCE)) return 'unclear';
  const direction = difference > 0 === higherIsBetter ? 'holds' : 'fails';
  return correctedP < SIGNIFICANCE ? direction : `probably ${direction}`;
}

export function meanLoss({ target }: Experiment, fit: Fit, { x, ratings }: RatedRows = fit.test): number {
  return mean(lossesOf(target, fit.predict(x), ratings));
}

function valuesOf(experiment: Experiment, contender: Contender, measure: Measure) {
  const trials = contender.trials(experiment.splits[0].plan.shapes);
  const fits = experiment.tune(trials);
  const errors = (fit: Fit) => errorsOf(experiment.target, fit.predict(fit.test.x), fit.test.ratings);
  const measures: Record<Measure, (fit: Fit, index: number) => number> = {
    mse: (fit) => meanLoss(experiment, fit),
    'training mse': (fit) => meanLoss(experiment, fit, fit.train),
    'relative error': (fit) => 1 - (errors(fit).relativeAccuracy ?? Number.NaN),
    accuracy: (fit) => errors(fit).accuracy,
    'training seconds': (_, index) => experiment.trainingSeconds(trials, index),
    'testing seconds': (fit) => fit.testingSeconds(),
  };
  const values = fits.map(measures[measure]);
  const { family, budget } = contender;
  return { values, result: { family, budget, trials: trials.length, value: mean(values) } };
}

function testClaim(experiment: Experiment, claim: Claim): TestedClaim {
  const { paper, statement, reported } = claim;
  const hasRelativeError =
    experiment.target.rating.kind === 'number' && experiment.splits.every(({ test }) => !test.ratings.includes(0));
  const measure = claim.measure === 'relative error' && !hasRelativeError ? 'mse' : claim.measure;
  const [underPaper, today] = [claim.underPaper, claim.today].map((pair): Finding => {
    const [claimant, rival] = [pair.claimant, pair.rival].map((side) => valuesOf(experiment, side, measure));
    const test = pairedTest(claimant.values, rival.values, experiment.overlap);
    return {
      claimant: claimant.result,
      rival: rival.result,
      ...test,
      verdict: verdictOf(test, measure === 'accuracy'),
    };
  });
  return { paper, statement, reported, measure, underPaper, today };
}

/** The claims of the papers whose own family is among `models`, apart from those whose rival cannot learn these ratings. */
export function claimsFor(dataset: Dataset, models: readonly string[]): Claim[] {
  const grades = dataset.rating !== null && classCount(dataset.rating) > 0;
  return CLAIMS.filter(
    ({ underPaper: { claimant, rival } }) =>
      models.includes(claimant.family) && (grades || !familyNamed(rival.family).gradesOnly),
  );
}

export function testClaims(
  experiment: Experiment,
  claims: readonly Claim[],
  onClaim?: (claim: Claim) => void,
): TestedClaim[] {
  return claims.map((claim) => {
    onClaim?.(claim);
    return testClaim(experiment, claim);
  });
}
