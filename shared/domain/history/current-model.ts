import type { Term } from '../term.ts';

export interface TermModel {
  /** The run that stores it. */
  run: string;
  /** The latest term whose ratings it learned; null if it was made without a search. */
  through: Term | null;
  /** Whether it did worse than a closed term's model on ratings that neither had seen. */
  isWorse: boolean;
}

interface TermWithModel {
  term: Term;
  sequence: number;
  model: TermModel | null;
  wasClosed: boolean;
}

/**
 * The searched models that may score a term without ratings, best claim first: the latest that a term was closed
 * with, and then the latest of all. `terms` are oldest first.
 */
export function modelsInLine<Entry extends TermWithModel>(terms: readonly Entry[]): (Entry & { model: TermModel })[] {
  const age = ({ model }: Entry) => terms.findIndex(({ term }) => term === model?.through);
  const searched = terms
    .filter((entry): entry is Entry & { model: TermModel } => Boolean(entry.model?.through))
    .sort((a, b) => age(a) - age(b) || a.sequence - b.sequence);
  const confirmed = searched.findLast(({ wasClosed, model }) => wasClosed && !model.isWorse);
  return [...new Set([confirmed, searched.at(-1)])].flatMap((entry) => entry ?? []);
}
