/** Which trials each family runs. Costs come from sizes, never from the clock, so that every machine plans alike. */

import type { SearchSettings } from '../../domain/programme.ts';
import { clamp, sum } from '../../numerics/stats.ts';
import { combinations, type Family, type Settings, type Shape } from '../estimators/family.ts';
import type { InputKind } from '../inputs/input-kind.ts';
import { raceLimit } from './batches.ts';
import { chainCost, chainsOf, foldCost, type Race, type Shapes, type Trial } from './halving.ts';

export interface Course {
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
/** The part of an allowance that goes into trying chains on the first fold. */
const SCREENING = 0.45;
/** A family's first chain may overrun its allowance by this factor before it is given only a sample of the rows. */
const OVERRUN = 1.25;
/** The fewest rows that a race is cut down to: to save time, and to stay within a batch's limit. */
const MIN_SAMPLE = { raced: 1000, full: 100 };
/** The nth chain on a kind of input waits n times this long for its turn. */
const PATIENCE = { all: 1, factors: 1.4, retained: 3 };

function gridOf(family: Family, shape: Shape, { grid, effort, monotone }: SearchSettings): Settings[] {
  const own = grid?.[family.name];
  const settings = own ? combinations(family.defaults, own) : family.grid(shape, effort);
  const constrained = settings.map((entry) => (monotone && family.monotone?.(entry)) || entry);
  return [...new Map(constrained.map((entry) => [JSON.stringify(entry), entry])).values()];
}

const paperKind = (family: Family, { kinds }: Course) => kinds.find((kind) => kind === family.inputs) ?? 'all';

/** In the order in which they deserve to be tried. */
function chainsOn(family: Family, kinds: InputKind[], course: Course): Trial[][] {
  return kinds
    .flatMap((inputs) => {
      const trials = gridOf(family, course.shapes[inputs], course.search).map((settings) => ({ inputs, settings }));
      return chainsOf(family, trials).map((chain, position) => ({ chain, turn: (position + 1) * PATIENCE[inputs] }));
    })
    .sort((a, b) => a.turn - b.turn)
    .map(({ chain }) => chain);
}

/** The most rows on which a chain's folds cost no more than `limit`; nothing when all rows do. */
function sampleFor(family: Family, chain: Trial[], limit: number, least: number, course: Course): { sample?: number } {
  const { shapes, folds } = course;
  let sample = shapes.all.rows;
  while (sample > least && folds * chainCost(family, shapes, chain, sample) > limit) {
    sample = Math.max(least, Math.floor(sample * 0.008) * 100);
  }
  return sample < shapes.all.rows ? { sample } : {};
}

function racedWithin(allowance: number, family: Family, chains: Trial[][], course: Course): Race {
  const { shapes, folds } = course;
  const sampling = sampleFor(family, chains[0], OVERRUN * allowance, MIN_SAMPLE.raced, course);
  const costOf = (trials: Trial[]) => foldCost(family, shapes, trials, sampling.sample);
  const trials = [...chains[0]];
  let screening = costOf(trials);
  for (const chain of chains.slice(1)) {
    const cost = costOf(chain);
    // Whichever chain wins the first fold must be able to run the others.
    if (screening + cost > SCREENING * allowance || folds * cost > OVERRUN * allowance) continue;
    trials.push(...chain);
    screening += cost;
  }
  const needed = Math.max(allowance, folds * costOf(chains[0]));
  return { family: family.name, trials, ...sampling, allowance: Math.min(needed, folds * screening) };
}

/** A paper's or a programme's grid: every trial runs every fold, and each chain can go to another worker. */
function inFull(families: Family[], course: Course): Race[] {
  const chains = families.flatMap((family) => {
    const kinds = course.search.grid?.[family.name] ? course.kinds : [paperKind(family, course)];
    return chainsOn(family, kinds, course).map((trials) => ({ family, trials }));
  });
  return chains.map(({ family, trials }) => {
    const sampling = sampleFor(family, trials, raceLimit(chains.length), MIN_SAMPLE.full, course);
    const allowance = course.folds * chainCost(family, course.shapes, trials, sampling.sample);
    return { family: family.name, trials, ...sampling, allowance };
  });
}

const shareOf = ({ share = 1 }: Family) => share;

/** Splits the budget by the families' shares. What a cheap family leaves goes to the others. */
function raced(families: Family[], course: Course): Race[] {
  const { rows, inputs } = course.shapes.all;
  const budget = clamp(rows * (BUDGET.perRow + BUDGET.perCell * inputs), BUDGET.least, BUDGET.most);
  const shares = sum(families.map(shareOf));
  const waiting = families
    .map((family) => {
      const chains = chainsOn(family, course.kinds, course);
      return { family, chains, appetite: foldCost(family, course.shapes, chains.flat()) / shareOf(family) };
    })
    .sort((a, b) => a.appetite - b.appetite);
  const left = { budget, shares };
  return waiting.map(({ family, chains }) => {
    const share = shareOf(family);
    const allowance = share * Math.min(left.budget / left.shares, (MOST_SHARES * budget) / shares);
    const race = racedWithin(allowance, family, chains, course);
    left.budget -= Math.min(allowance, race.allowance);
    left.shares -= share;
    return race;
  });
}

export function planBrackets(families: Family[], course: Course): Race[] {
  const isFull = ({ name }: Family) => course.search.effort === 'paper' || course.search.grid?.[name] !== undefined;
  const racing = families.filter((family) => !isFull(family));
  return [...raced(racing, course), ...inFull(families.filter(isFull), course)];
}
