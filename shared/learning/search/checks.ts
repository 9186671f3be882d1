/** What intake can refuse before any search starts. */

import { counted } from '../../domain/common/counts.ts';
import { quoted } from '../../domain/common/names.ts';
import { type Problem, Rejection } from '../../domain/common/rejection.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { sameTeacher } from '../../domain/teacher.ts';
import { columnOf } from '../../numerics/matrix.ts';
import type { Settings } from '../estimators/family.ts';
import { FAMILIES } from '../families/registry.ts';
import { checkTree } from '../fce/check-tree.ts';
import { columnNamed, columnsNamed, declaredDirections, leavesOf } from '../inputs/named.ts';
import { BLEND } from '../model/learned.ts';
import { ratedRows, trainable } from '../training/rated-rows.ts';
import { copiesRating } from './copies.ts';
import { eligibleFamilies } from './eligible-families.ts';

export const MIN_RATINGS = 25;
/** In all of a programme's grids together. */
export const MAX_GRID_TRIALS = 1000;

type Grid = Record<string, Settings[string][]>;

function refuse(problems: (Problem | string)[]): void {
  if (problems.length > 0)
    throw new Rejection(problems.map((cause) => (typeof cause === 'string' ? { cause } : cause)));
}

function unknownFamily(name: string, others: string[] = []): string {
  return `There is no model "${name}". Choose from ${[...FAMILIES.map((family) => family.name), ...others].join(', ')}.`;
}

function gridProblems(name: string, grid: Grid): string[] {
  const family = FAMILIES.find((candidate) => candidate.name === name);
  if (!family) return [name === BLEND ? 'The blend has no hyperparameters, and so no grid.' : unknownFamily(name)];
  const known = Object.keys(family.defaults);
  return Object.entries(grid).flatMap(([setting, values]) => {
    const place = `In the grid for ${name}, "${setting}"`;
    if (!known.includes(setting)) return `${place} is not a hyperparameter. Choose from ${known.join(', ')}.`;
    if (values.length === 0) return `${place} has no values.`;
    const allowed = family.allowed[setting];
    const wrong = values.find((value) => !allowed.test(value));
    return wrong === undefined ? [] : `${place} is ${wrong}. Make it ${allowed.description}.`;
  });
}

export function checkProgramme({ search, tree }: Programme): void {
  const grids = Object.entries(search.grid ?? {});
  const sizeOf = (grid: Grid) => Object.values(grid).reduce((size, values) => size * values.length, 1);
  const trials = grids.reduce((total, [, grid]) => total + sizeOf(grid), 0);
  const isKnown = (name: string) => name === BLEND || FAMILIES.some((family) => family.name === name);
  refuse([
    ...(search.models ?? []).filter((name) => !isKnown(name)).map((name) => unknownFamily(name, [BLEND])),
    ...grids.flatMap(([name, grid]) => gridProblems(name, grid)),
    ...(trials > MAX_GRID_TRIALS
      ? [`The grids hold ${counted(trials, 'trial')}; ${MAX_GRID_TRIALS} are allowed.`]
      : []),
  ]);
  eligibleFamilies(search, true);
  if (tree) checkTree(tree);
}

function namingProblems({ indicators }: Dataset, programme: Programme): string[] {
  const { tree, factors } = programme;
  const names = indicators.map(({ name }) => name);
  const lists: [where: string, names: string[]][] = [
    ['The tree', leavesOf(tree).map(({ name }) => name)],
    ['"factors.keep"', factors.keep],
    ['"factors.drop"', factors.drop],
  ];
  const problems = lists.flatMap(([where, list]) => {
    const unknown = list.filter((name) => columnNamed(names, name) < 0);
    return unknown.length > 0 ? `${where} names ${quoted(unknown)}, but the indicators are ${quoted(names, 30)}.` : [];
  });
  if (names.length > 0 && columnsNamed(names, factors.drop).length >= names.length)
    problems.push('No indicator is left to score by.');
  declaredDirections(names, programme).forEach((direction, j) => {
    const best = direction?.best;
    const { name, scale } = indicators[j];
    if (best === undefined || !scale || (best >= scale.min && best <= scale.max)) return;
    problems.push(
      `The programme says that "${name}" is best at ${best}, outside its scale of ${scale.min} to ${scale.max}.`,
    );
  });
  return problems;
}

function copyProblems(dataset: Dataset, { factors }: Programme): Problem[] {
  const { rating } = dataset;
  if (!rating) return [];
  const indicators = dataset.indicators.map(({ name }) => name);
  const dropped = columnsNamed(indicators, factors.drop);
  const { x, ratings } = ratedRows(trainable(dataset), { indicators, rating });
  const cause = 'this indicator is a copy of the rating. Remove it, or list it under "columns.ignore" in the programme';
  return indicators
    .filter((_, j) => !dropped.includes(j) && copiesRating(columnOf(x, j), ratings, rating.kind))
    .map((column) => ({ column, cause }));
}

export function checkDataset(dataset: Dataset, programme: Programme): void {
  refuse([...namingProblems(dataset, programme), ...copyProblems(dataset, programme)]);
  if (!whyNoSearch(dataset, programme)) eligibleFamilies(programme.search, dataset.rating?.kind === 'grade');
}

/** Why a run scores without a search; null if it searches. */
export function whyNoSearch(dataset: Dataset, programme: Programme): string | null {
  if (programme.method === 'fce') return 'The programme asks for fuzzy comprehensive evaluation.';
  if (!dataset.rating) {
    return `There are no ratings, so a score is the mean of its indicators. A search for a model needs ${MIN_RATINGS}.`;
  }
  if (dataset.indicators.length === 0) return 'There are no indicators to learn the ratings from.';
  return shortfall(dataset);
}

/** Why these ratings are too few for a search; null if they are enough. */
export function shortfall(dataset: Dataset): string | null {
  const { evaluations } = trainable(dataset);
  const count = evaluations.length;
  if (count < MIN_RATINGS) {
    const have = `There ${count === 1 ? 'is' : 'are'} ${counted(count, 'usable rating')}`;
    return `${have}, and a search needs ${MIN_RATINGS}: ${MIN_RATINGS - count} more.`;
  }
  if (evaluations.some(({ teacher }) => !sameTeacher(teacher, evaluations[0].teacher))) return null;
  return `All ${counted(count, 'rating')} are of one teacher, and a search needs another to test its models on.`;
}
