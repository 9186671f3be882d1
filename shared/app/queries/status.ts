import { inTimeOrder } from '../../domain/term.ts';
import { dropName, readLedger } from '../../store/ledger.ts';
import { ensureTerm, type ProgrammeState } from '../../store/programme-state.ts';
import type { Store } from '../../store/store.ts';

/** A programme's terms in time order, its current model, its waiting files and its log. */
export async function programmeStatus({ artifacts }: Store, state: ProgrammeState) {
  const order = (await readLedger(artifacts, state))?.programme ?? {};
  const names = state.terms.map(({ term }) => term);
  const terms = inTimeOrder(names, order).map((term) => ensureTerm(state, term));
  return {
    programme: state.programme,
    terms: terms.map(({ term, state, run }) => ({ term, state, run })),
    model: state.model && { run: state.model.run, through: state.model.through },
    waiting: state.waiting.map(({ key, terms }) => ({ file: dropName(key), terms })),
    log: state.log,
  };
}
