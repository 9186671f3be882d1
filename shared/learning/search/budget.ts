/** Which trials each family runs. Costs come from sizes, never from the clock, so that every machine plans alike. */

import type { SearchSettings } from '../../domain/programme/scoring.ts';
import { clamp, sum } from '../../numerics/stats.ts';
import { combinations, type Family, type Settings, type Shape } from '../estimators/family.ts';
import type { InputKind } from '../inputs/input-kind.ts';
import { bracketLimit } from './batches.ts';
import { type Bracket, chainCost, chainsOf, foldCost, type Shapes, type Trial } from './halving.ts';

/** What the budget depends on. */
export interface SearchProblem {
  search: SearchSettings;
  shapes: Shapes;
  /** The kinds of input that differ from each other. */
  kinds: InputKind[];
  folds: number;
}

/** The standard search's milliseconds for all families together. */
const BUDGET = { least: 330, most: 45_000, perRow: 0.45, perCell: 0.048 };
/** No family gets more than this many times its share of the budget. */
const MOST_SHARES = 2;
/** The part of a budget that goes into trying chains on the first fold. */
const SCREENING = 0.45;
/** A family's first chain may overrun its budget by this factor before it is given only a sample of the rows. */
const OVERRUN = 1.25;
/** The fewest rows that a bracket is cut down to: to save time, and to stay within a batch's limit. */
const MIN_SAMPLE = { halving: 1000, exhaustive: 100 };
/** Chains are admitted in the order of their position in the grid times this factor for their kind of input. */
const ORDER_FACTOR = { all: 1, factors: 1.4, retained: 3 };

function gridOf(family: Family, shape: Shape, { grid, effort }: SearchSettings): Settings[] {
  const own = grid?.[family.name];
  const settings = own ? combinations(family.defaults, own) : family.grid(shape, effort);
  return [...new Map(settings.map((entry) => [JSON.stringify(entry), entry])).values()];
}

const paperKind = (family: Family, { kinds }: SearchProblem) => kinds.find((kind) => kind === family.inputs) ?? 'all';

/** A family's chains, the most promising first. */
function chainsOn(family: Family, kinds: InputKind[], problem: SearchProblem): Trial[][] {
  return kinds
    .flatMap((inputs) => {
      const trials = gridOf(family, problem.shapes[inputs], problem.search).map((settings) => ({ inputs, settings }));
      return chainsOf(family, trials).map((chain, position) => ({
        chain,
        order: (position + 1) * ORDER_FACTOR[inputs],
      }));
    })
    .sort((a, b) => a.order - b.order)
    .map(({ chain }) => chain);
}

/** The most rows on which a chain's folds cost no more than `limit`; nothing when all rows do. */
function sampleFor(
  family: Family,
  chain: Trial[],
  limit: number,
  least: number,
  problem: SearchProblem,
): { sample?: number } {
  const { shapes, folds } = problem;
  let sample = shapes.all.rows;
  while (sample > least && folds * chainCost(family, shapes, chain, sample) > limit) {
    sample = Math.max(least, Math.floor(sample * 0.008) * 100);
  }
  return sample < shapes.all.rows ? { sample } : {};
}

function halvingBracket(budget: number, family: Family, chains: Trial[][], problem: SearchProblem): Bracket {
  const { shapes, folds } = problem;
  const sampling = sampleFor(family, chains[0], OVERRUN * budget, MIN_SAMPLE.halving, problem);
  const costOf = (trials: Trial[]) => foldCost(family, shapes, trials, sampling.sample);
  const trials = [...chains[0]];
  let screening = costOf(trials);
  for (const chain of chains.slice(1)) {
    const cost = costOf(chain);
    // Whichever chain wins the first fold must be able to run the others.
    if (screening + cost > SCREENING * budget || folds * cost > OVERRUN * budget) continue;
    trials.push(...chain);
    screening += cost;
  }
  const needed = Math.max(budget, folds * costOf(chains[0]));
  return { family: family.name, trials, ...sampling, budget: Math.min(needed, folds * screening) };
}

/** A paper's or a programme's grid: every trial runs every fold, and each chain can go to another worker. */
function exhaustiveBrackets(families: Family[], problem: SearchProblem): Bracket[] {
  const chains = families.flatMap((family) => {
    const kinds = problem.search.grid?.[family.name] ? problem.kinds : [paperKind(family, problem)];
    return chainsOn(family, kinds, problem).map((trials) => ({ family, trials }));
  });
  return chains.map(({ family, trials }) => {
    const sampling = sampleFor(family, trials, bracketLimit(chains.length), MIN_SAMPLE.exhaustive, problem);
    const budget = problem.folds * chainCost(family, problem.shapes, trials, sampling.sample);
    return { family: family.name, trials, ...sampling, budget };
  });
}

const shareOf = ({ share = 1 }: Family) => share;

/** Splits the budget by the families' shares. What a cheap family leaves goes to the others. */
function halvingBrackets(families: Family[], problem: SearchProblem): Bracket[] {
  const { rows, inputs } = problem.shapes.all;
  const total = clamp(rows * (BUDGET.perRow + BUDGET.perCell * inputs), BUDGET.least, BUDGET.most);
  const shares = sum(families.map(shareOf));
  const waiting = families
    .map((family) => {
      const chains = chainsOn(family, problem.kinds, problem);
      return { family, chains, demand: foldCost(family, problem.shapes, chains.flat()) / shareOf(family) };
    })
    .sort((a, b) => a.demand - b.demand);
  const left = { budget: total, shares };
  return waiting.map(({ family, chains }) => {
    const share = shareOf(family);
    const budget = share * Math.min(left.budget / left.shares, (MOST_SHARES * total) / shares);
    const bracket = halvingBracket(budget, family, chains, problem);
    left.budget -= Math.min(budget, bracket.budget);
    left.shares -= share;
    return bracket;
  });
}

export function planBrackets(families: Family[], problem: SearchProblem): Bracket[] {
  const isExhaustive = ({ name }: Family) =>
    problem.search.effort === 'paper' || problem.search.grid?.[name] !== undefined;
  const halved = families.filter((family) => !isExhaustive(family));
  return [...halvingBrackets(halved, problem), ...exhaustiveBrackets(families.filter(isExhaustive), problem)];
}
