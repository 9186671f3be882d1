import { compareText, groupBy } from '../../domain/common/collections.ts';
import { nameKey } from '../../domain/common/names.ts';
import type { Dataset, Evaluation, Reading } from '../../domain/dataset.ts';
import { inTimeOrder } from '../../domain/term.ts';
import type { IntakeSettings } from '../programme/settings.ts';

export interface Drop {
  name: string;
  dataset: Dataset;
}

/** A drop's evaluations and evidence, with the columns of all drops. */
export interface Part {
  name: string;
  evaluations: Evaluation[];
  reading: Reading;
  /** The keys of its indicators, and of all its headers. */
  indicators: string[];
  headers: Set<string>;
}

const natural = (key: string) => key.replace(/\d+/g, (digits) => digits.padStart(12, '0'));

/**
 * The distinct names: in the programme's order and spelling, else by the alphabet and as the earliest term spells
 * them. The result does not depend on the order of columns or files, and a later term's spelling changes nothing.
 */
function unite(drops: readonly Drop[], namesOf: (dataset: Dataset) => string[], listed: string[], spellings: string[]) {
  const terms = inTimeOrder(
    drops.flatMap(({ dataset }) => dataset.evaluations.map(({ term }) => term)),
    {},
  );
  const ages = new Map(terms.map((term, age) => [term, age]));
  const uses = drops.flatMap(({ dataset }) => {
    const age = dataset.evaluations.reduce((least, { term }) => Math.min(least, ages.get(term) ?? 0), terms.length);
    return namesOf(dataset).map((name) => ({ name, key: nameKey(name), age }));
  });
  const [order, own] = [listed.map(nameKey), new Map(spellings.toReversed().map((name) => [nameKey(name), name]))];
  uses.sort(
    (a, b) =>
      order.indexOf(a.key) - order.indexOf(b.key) ||
      compareText(natural(a.key), natural(b.key)) ||
      compareText(a.key, b.key) ||
      a.age - b.age ||
      compareText(a.name, b.name),
  );
  return [...groupBy(uses, ({ key }) => key)].map(([key, [first]]) => own.get(key) ?? first.name);
}

function picker(from: string[], to: string[]) {
  const keys = from.map(nameKey);
  const positions = to.map((name) => keys.indexOf(nameKey(name)));
  return <Item>(items: readonly Item[], missing: Item) => positions.map((at) => items[at] ?? missing);
}

/** Gives all drops the same columns. An indicator stays only if some evaluation has it or the programme lists it. */
export function align(drops: readonly Drop[], { listed, spellings, columns: { audit = [] } }: IntakeSettings) {
  const answered = ({ indicators, evaluations }: Dataset) =>
    indicators
      .filter((_, j) => listed.length > 0 || evaluations.some(({ values }) => values[j] !== null))
      .map(({ name }) => name);
  const names = unite(drops, answered, listed, spellings);
  const attributes = unite(drops, (dataset) => dataset.attributes, audit, audit);
  const parts = drops.map(({ name, dataset }): Part => {
    const pick = picker(
      dataset.indicators.map((indicator) => indicator.name),
      names,
    );
    const pickAttributes = picker(dataset.attributes, attributes);
    const { reading = { rows: 'evaluations', indicators: [], rating: {}, notes: [] } } = dataset;
    const indicators = answered(dataset).map(nameKey);
    return {
      name,
      evaluations: dataset.evaluations.map(({ withheld: _, ...evaluation }) => ({
        ...evaluation,
        values: pick(evaluation.values, null),
        ...(evaluation.spread && { spread: pick(evaluation.spread, null) }),
        attributes: pickAttributes(evaluation.attributes, ''),
      })),
      reading: { ...reading, indicators: pick(reading.indicators, {}) },
      indicators,
      headers: new Set([...indicators, ...dataset.columns.map(({ column }) => nameKey(column))]),
    };
  });
  return { names, attributes, parts };
}
