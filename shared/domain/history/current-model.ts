import type { Term } from '../term.ts';

export interface TermModel {
  /** The run that stores it. */
  run: string;
  /** The latest term whose ratings it learned; null if it was made without a search. */
  through: Term | null;
  /** Whether a closed term's model was current when this one was made. It then takes over only when its own term closes. */
  isChallenger: boolean;
  /** Whether it did worse than that model on ratings that neither had seen. It then never takes over. */
  isWorse: boolean;
}

interface TermWithModel {
  term: Term;
  sequence: number;
  model: TermModel | null;
  wasClosed: boolean;
}

/**
 * The searched models that may score a term without ratings, best claim first: the current one, and then
 * the latest of all. `terms` are oldest first.
 */
export function modelsInLine<Entry extends TermWithModel>(terms: readonly Entry[]): (Entry & { model: TermModel })[] {
  const age = ({ model }: Entry) => terms.findIndex(({ term }) => term === model?.through);
  const searched = terms
    .filter((entry): entry is Entry & { model: TermModel } => Boolean(entry.model?.through))
    .sort((a, b) => age(a) - age(b) || Number(a.wasClosed) - Number(b.wasClosed) || a.sequence - b.sequence);
  const current = searched.findLast(({ wasClosed, model }) => !model.isChallenger || (wasClosed && !model.isWorse));
  return [...new Set([current, searched.at(-1)])].flatMap((entry) => entry ?? []);
}
