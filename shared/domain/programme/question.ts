/** When two headers are the same question. */
import { nameKey, tidy } from '../common/names.ts';
import type { DatedAlias, Question } from './sources.ts';

/** A number such as "3.", "2b)", "Q4:" or "Question 1.2", where words follow it. */
const NUMBERING =
  /^(?:(?:q|question|item)[\s_.]*\d+(?:[._]\d+)*[a-z]?[\s_.:)\-–—]+|\(?\d+(?:\.\d+)*[a-z]?\s*(?:[.:)]|[-–—]\s)\s*|\d+(?:\.\d+)+\s+)(?=.*\p{L}.*\p{L})(?!\d)/iu;

/** A header without its numbering: "3: Pace" gives "Pace", and "Q3" stays. */
export function questionStem(header: string): string {
  return tidy(header).replace(NUMBERING, '');
}

/**
 * The position among `available` of each wanted question, or -1. Names match whatever their case and spacing, and
 * else whatever their numbering, if the words alone tell them from the others on both sides.
 */
export function matchQuestions(wanted: readonly string[], available: readonly string[]): number[] {
  const stemKey = (name: string) => nameKey(questionStem(name));
  const exact = new Map(available.map((name, at) => [nameKey(name), at]));
  const wantedByStem = Map.groupBy(wanted, stemKey);
  const availableByStem = Map.groupBy(available.keys(), (at) => stemKey(available[at]));
  return wanted.map((name) => {
    const [rivals, found = []] = [wantedByStem.get(stemKey(name)), availableByStem.get(stemKey(name))];
    return exact.get(nameKey(name)) ?? (rivals?.length === 1 && found.length === 1 ? found[0] : -1);
  });
}

/** Each header that stands for the question: its id, its label and its aliases. */
export function aliasesOf({ id, label, aliases }: Question): DatedAlias[] {
  const listed = aliases.map((alias) => (typeof alias === 'string' ? { header: alias } : alias));
  // An id or a label that is also listed with a period holds in that period only.
  const isUnlisted = (header: string) => !listed.some((alias) => nameKey(alias.header) === nameKey(header));
  return [
    ...[id, label ?? []]
      .flat()
      .filter(isUnlisted)
      .map((header) => ({ header })),
    ...listed,
  ];
}

/** Every header under which a file may hold this indicator, in any term. */
export function headersOf(questions: readonly Question[] | undefined, id: string): string[] {
  const question = questions?.find((other) => nameKey(other.id) === nameKey(id));
  return question ? aliasesOf(question).map(({ header }) => header) : [id];
}
