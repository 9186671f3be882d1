import type { RunRef } from '../../domain/run/run.ts';
import { inTimeOrder } from '../../domain/term.ts';
import type { Choice, Setup } from '../../store/contents.ts';
import { runKeys } from '../../store/keys.ts';
import { ensureTerm, type ProgrammeState, updateProgrammeState } from '../../store/programme-state.ts';
import type { Store } from '../../store/store.ts';
import type { StoredSummary } from '../queries/results.ts';
import { endRun } from './end-run.ts';

function updateModel(state: ProgrammeState, run: string, setup: Setup, { modelRun }: Choice): void {
  const { model } = state;
  const { sequence, basis, close } = setup;
  if (model?.run === modelRun) {
    model.confirmed ||= Boolean(close);
    return;
  }
  if (setup.source !== 'search' || modelRun !== run) return;
  const through = setup.terms[setup.terms.length - 1];
  if (model) {
    const seesLess = inTimeOrder([model.through, through], setup.programme).at(-1) !== through;
    const needsClose = model.confirmed && !close && model.basis.programme === basis.programme;
    const isOlder = model.sequence > sequence && model.through === through;
    if (seesLess || needsClose || isOlder) return;
  }
  state.model = { run, sequence, through, confirmed: Boolean(close), basis };
}

/** Points the run's terms at it, except where a later run or a rollback got there first. */
function movePointers(state: ProgrammeState, run: string, setup: Setup, choice: Choice): boolean {
  if (state.terms.some((pointer) => pointer.run === run)) return true;
  const behind = (term: string) => {
    const pointer = ensureTerm(state, term);
    return pointer.sequence < setup.sequence ? [pointer] : [];
  };
  const pointers = setup.terms.flatMap(behind);
  if (pointers.length === 0) return false;
  for (const pointer of pointers) {
    Object.assign(pointer, { run, sequence: setup.sequence });
    if (setup.close && pointer.state === 'closing') {
      pointer.state = 'closed';
      state.log.push({ action: 'close', ...setup.close, at: new Date().toISOString(), run });
    }
  }
  updateModel(state, run, setup, choice);
  return true;
}

/** One conditional write publishes all of a run's terms, or none. */
export async function publish(store: Store, ref: RunRef): Promise<StoredSummary> {
  const keys = runKeys(ref);
  const [setup, choice] = await Promise.all([store.artifacts.read(keys.setup), store.artifacts.read(keys.choice)]);
  const { receipts } = setup;
  if (choice.held) return endRun(store, ref, { status: 'held', reason: choice.held, receipts });
  if (await updateProgrammeState(store.table, ref.programme, (state) => movePointers(state, ref.run, setup, choice))) {
    return endRun(store, ref, { status: 'published', receipts });
  }
  return endRun(store, ref, { status: 'superseded', reason: 'A later run has published these terms.', receipts });
}
