import { type Suggestion, whomToObserve } from '../../analysis/observe/observe.ts';
import { where } from '../../domain/subsets.ts';
import type { Term } from '../../domain/term.ts';
import type { ProgrammeState } from '../../store/programme-state.ts';
import type { Store } from '../../store/store.ts';
import { chooseTerm } from './published-terms.ts';
import { termResults } from './results.ts';
import { publishedTerms } from './terms.ts';

/** Whom the panel should rate next in a term, by default the latest. */
export async function listSuggestions(
  { artifacts }: Pick<Store, 'artifacts'>,
  state: ProgrammeState,
  { term, count }: { term?: Term; count: number },
): Promise<Suggestion[]> {
  const ref = chooseTerm(publishedTerms(state), term);
  const { dataset, training } = await termResults(artifacts, ref);
  return whomToObserve(dataset, training && where(training, (evaluation) => evaluation.term !== ref.term), count);
}
