import { compareText } from '../../domain/common/collections.ts';
import { mapShared } from '../../domain/common/dictionary.ts';
import { nameKey } from '../../domain/common/names.ts';
import type { Dataset, Evaluation, Reading } from '../../domain/dataset.ts';
import { matchQuestions } from '../../domain/programme/question.ts';
import { inTimeOrder } from '../../domain/term.ts';
import type { IntakeSettings } from '../programme/settings.ts';

export interface Drop {
  name: string;
  dataset: Dataset;
}

/** A drop's evaluations and evidence, with the columns of all drops. The evaluations are copies, free to change. */
export interface Part {
  name: string;
  evaluations: Evaluation[];
  reading: Reading;
  /** The positions of the indicators that it has values for, and of those that it has any column for. */
  answered: number[];
  present: Set<number>;
}

/** A dataset from format 1 may have no record of how it was read. */
export function readingOf({ reading }: Dataset): Reading {
  return reading ?? { rows: 'evaluations', indicators: [], rating: {}, notes: [] };
}

export const namesOf = ({ indicators }: Dataset) => indicators.map(({ name }) => name);

export function answeredNames({ indicators, evaluations }: Dataset): string[] {
  return indicators.filter((_, j) => evaluations.some(({ values }) => values[j] !== null)).map(({ name }) => name);
}

/** A copy whose indicators are the evaluation's at these positions. A position of -1 gives an empty one. */
export function withColumns(evaluation: Evaluation, positions: readonly number[]): Evaluation {
  const { values, spread, counts } = evaluation;
  // These lists are most of a large term's memory and nothing changes them, so unmoved ones are shared.
  if (positions.length === values.length && positions.every((at, j) => at === j)) return { ...evaluation };
  const pick = <Item>(items: (Item | null)[]) => mapShared(positions, (at) => (at < 0 ? null : items[at]));
  return {
    ...evaluation,
    values: pick(values),
    ...(spread && { spread: pick(spread) }),
    ...(counts && { counts: pick(counts) }),
  };
}

const naturalKey = (name: string) => nameKey(name).replace(/\d+/g, (digits) => digits.padStart(12, '0'));

/**
 * The distinct names: in the programme's order and spelling, else by the alphabet and as the earliest term spells
 * them. The result does not depend on the order of columns or files, and a later term's spelling changes nothing.
 */
function uniteNames(lists: { names: string[]; age: number }[], listed: string[], spellings: string[]): string[] {
  const sorted = lists.map(({ names, age }) => ({ age, names: names.toSorted(compareText) }));
  sorted.sort((a, b) => a.age - b.age || compareText(a.names.join('\n'), b.names.join('\n')));
  const united: string[] = [];
  for (const { names } of sorted) {
    const known = matchQuestions(names, united);
    united.push(...names.filter((_, j) => known[j] < 0));
  }
  const [places, spelled] = [matchQuestions(united, listed), matchQuestions(united, spellings)];
  return united
    .map((name, j) => ({ name: spellings[spelled[j]] ?? name, place: places[j] }))
    .sort(
      (a, b) => a.place - b.place || compareText(naturalKey(a.name), naturalKey(b.name)) || compareText(a.name, b.name),
    )
    .map(({ name }) => name);
}

function uniteIndicators(lists: { names: string[]; age: number }[], { listed, spellings }: IntakeSettings): string[] {
  const distinct = [...new Map(spellings.toReversed().map((name) => [nameKey(name), name])).values()];
  return uniteNames(lists, listed, distinct);
}

/** Sorts a file's columns as `align` will, which then has no values to copy. */
export function inAlignedOrder<Item>(
  items: readonly Item[],
  nameOf: (item: Item) => string,
  settings: IntakeSettings,
): Item[] {
  const names = items.map(nameOf);
  const places = matchQuestions(names, uniteIndicators([{ names, age: 0 }], settings));
  return [...items.keys()].sort((a, b) => places[a] - places[b]).map((j) => items[j]);
}

/** For each drop, the position in time of its earliest term. */
function agesOf(drops: readonly Drop[]): number[] {
  const termsOf = drops.map(({ dataset }) => new Set(dataset.evaluations.map(({ term }) => term)));
  const terms = inTimeOrder(
    termsOf.flatMap((own) => [...own]),
    {},
  );
  return termsOf.map((own) => terms.findIndex((term) => own.has(term)));
}

/** Gives all drops the same columns. An indicator stays only if some evaluation has it or the programme lists it. */
export function align(drops: readonly Drop[], settings: IntakeSettings) {
  const [{ listed }, { audit = [] }] = [settings, settings.columns];
  const ages = agesOf(drops);
  const used = drops.map(({ dataset }) => (listed.length > 0 ? namesOf(dataset) : answeredNames(dataset)));
  const aged = (lists: string[][]) => lists.map((names, i) => ({ names, age: ages[i] }));
  const names = uniteIndicators(aged(used), settings);
  const attributes = uniteNames(aged(drops.map(({ dataset }) => dataset.attributes)), audit, audit);
  const parts = drops.map(({ name, dataset }, i): Part => {
    const positions = matchQuestions(names, namesOf(dataset));
    const attributePositions = matchQuestions(attributes, dataset.attributes);
    const reading = readingOf(dataset);
    const headers = [...namesOf(dataset), ...dataset.columns.map(({ column }) => column)];
    return {
      name,
      evaluations: dataset.evaluations.map((evaluation) => {
        const aligned = withColumns(evaluation, positions);
        aligned.attributes = attributePositions.map((at) => evaluation.attributes[at] ?? '');
        return aligned;
      }),
      reading: { ...reading, indicators: positions.map((at) => reading.indicators[at] ?? {}) },
      answered: matchQuestions(used[i], names),
      present: new Set(matchQuestions(names, headers).flatMap((at, j) => (at < 0 && positions[j] < 0 ? [] : j))),
    };
  });
  return { names, attributes, parts };
}
