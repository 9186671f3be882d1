/** Sorts a term's files into sources: the survey, observations, a panel's ratings and the like. */
import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { aliasesOf, matchQuestions } from '../../domain/programme/question.ts';
import type { Source } from '../../domain/programme/sources.ts';
import { declaredSource } from '../programme/for-file.ts';
import { answeredNames, type Drop, readingOf } from './align.ts';
import { evaluationKey } from './identity.ts';

export interface Replacement {
  file: string;
  by: string;
  evaluations: number;
}

export interface SourceFiles {
  declared?: Source;
  /** Oldest first. */
  drops: Drop[];
}

export const kindOf = (dataset: Dataset) => readingOf(dataset).kind ?? 'indicators';

const countShared = (a: string[], b: string[]) => matchQuestions(a, b).filter((at) => at >= 0).length;

/** Files without indicators hold ratings, or else comments alone. */
function haveSameContent(a: Dataset, b: Dataset, [inA, inB]: string[][]): boolean {
  if (inA.length > 0 || inB.length > 0) return countShared(inA, inB) > 0;
  return kindOf(a) === kindOf(b);
}

/** Whether one file can be a new version of another. Files that share no indicator never replace each other. */
export function isSameSource(a: Dataset, b: Dataset, { questions = [] }: Programme): boolean {
  const idsOf = (header: string) =>
    questions
      .filter(
        (one) =>
          matchQuestions(
            [header],
            aliasesOf(one).map((alias) => alias.header),
          )[0] >= 0,
      )
      .map(({ id }) => id);
  const named = (dataset: Dataset) => answeredNames(dataset).flatMap((header) => [header, ...idsOf(header)]);
  return haveSameContent(a, b, [named(a), named(b)]);
}

/**
 * Files are of one source if the programme says so, or else if they share an indicator. A file that no declared source
 * claims corrects the declared source that has all of its indicators.
 */
export function groupSources(drops: readonly Drop[], programme: Programme): SourceFiles[] {
  const names = new Map(drops.map((drop) => [drop, answeredNames(drop.dataset)]));
  const namesIn = (drop: Drop) => names.get(drop) ?? [];
  const isLike = (a: Drop, b: Drop) => haveSameContent(a.dataset, b.dataset, [namesIn(a), namesIn(b)]);
  const claims = new Map(drops.map((drop) => [drop, declaredSource(programme, drop.name)]));
  const declared = (programme.sources ?? []).map((source) => ({
    declared: source,
    drops: drops.filter((drop) => claims.get(drop) === source),
  }));
  let inferred: SourceFiles[] = [];
  for (const drop of drops.filter((one) => !claims.get(one))) {
    const covers = (other: Drop) =>
      isLike(drop, other) && countShared(namesIn(drop), namesIn(other)) === namesIn(drop).length;
    const covering = declared.filter((source) => source.drops.some(covers));
    if (covering.length === 1) {
      covering[0].drops.push(drop);
      continue;
    }
    const related = inferred.filter((source) => source.drops.some((other) => isLike(drop, other)));
    const merged = { drops: [...related.flatMap((source) => source.drops), drop] };
    inferred = [...inferred.filter((source) => !related.includes(source)), merged];
  }
  return [...declared, ...inferred]
    .filter((source) => source.drops.length > 0)
    .map((source) => ({ ...source, drops: drops.filter((drop) => source.drops.includes(drop)) }));
}

/** Each of one source's drops with only the evaluations, and their comments, that no newer drop has. */
export function keepNewest(drops: readonly Drop[]): { current: Drop[]; replaced: Replacement[] } {
  if (drops.length === 1) return { current: [...drops], replaced: [] };
  const newest = new Map(drops.flatMap((drop) => drop.dataset.evaluations.map((one) => [evaluationKey(one), drop])));
  const replaced: Replacement[] = [];
  const current = drops.map((drop) => {
    const lost = new Map<Drop, number>();
    const evaluations = drop.dataset.evaluations.filter((evaluation) => {
      const winner = newest.get(evaluationKey(evaluation)) ?? drop;
      if (winner !== drop) lost.set(winner, (lost.get(winner) ?? 0) + 1);
      return winner === drop;
    });
    for (const [{ name }, count] of lost) replaced.push({ file: drop.name, by: name, evaluations: count });
    const comments = drop.dataset.comments?.filter((comment) => newest.get(evaluationKey(comment)) === drop);
    return { name: drop.name, dataset: { ...drop.dataset, evaluations, comments } };
  });
  return { current: current.filter(({ dataset }) => dataset.evaluations.length > 0), replaced };
}
