import pMap from 'p-map';
import { counts } from '../../domain/history/history.ts';
import type { RunRef } from '../../domain/run/run.ts';
import { runKeys } from '../../store/keys.ts';
import { findTerm, type ProgrammeState, updateProgrammeState } from '../../store/programme-state.ts';
import type { Manifest } from '../../store/schemas/run.ts';
import type { Store } from '../../store/store.ts';
import { TRANSFERS_AT_ONCE } from '../../store/term-data.ts';
import { readTermModel } from '../../store/term-model.ts';
import { readHistory } from '../queries/programmes.ts';
import type { StoredSummary } from '../queries/summary.ts';
import { endRun } from './end-run.ts';

/** Points the run's terms at it, except where it has been rolled back or a later run got there first. */
async function movePointers({ artifacts, table }: Store, state: ProgrammeState, ref: RunRef, manifest: Manifest) {
  const { run } = ref;
  const { terms, sequence, close } = manifest;
  if (state.terms.some((pointer) => pointer.run === run)) return true;
  const history = await readHistory(table, state);
  const pointers = terms
    .flatMap((term) => findTerm(state, term) ?? [])
    .filter((pointer) => pointer.sequence < sequence && counts(history, pointer.term, sequence));
  if (pointers.length === 0) return false;
  const replaced = terms.map((term) => pointers.find((pointer) => pointer.term === term));
  await artifacts.write(
    runKeys(ref).replaced,
    replaced.map((pointer) => (pointer ? pointer.run : run)),
  );
  await pMap(
    pointers,
    async (pointer) => {
      Object.assign(pointer, { run, sequence, model: await readTermModel(artifacts, { ...ref, term: pointer.term }) });
      if (close && pointer.state === 'closing') Object.assign(pointer, { state: 'closed', wasClosed: true });
    },
    { concurrency: TRANSFERS_AT_ONCE },
  );
  return true;
}

/** One conditional write publishes all of a run's terms, or none. */
export async function publish(store: Store, ref: RunRef): Promise<StoredSummary> {
  const keys = runKeys(ref);
  const [manifest, { held }] = await Promise.all([
    store.artifacts.read(keys.manifest),
    store.artifacts.read(keys.selection),
  ]);
  if (held) return endRun(store, ref, { status: 'held', reason: held });
  if (await updateProgrammeState(store.table, ref.programme, (state) => movePointers(store, state, ref, manifest))) {
    return endRun(store, ref, { status: 'published' });
  }
  return endRun(store, ref, { status: 'superseded', reason: 'A later run or a rollback has overtaken it.' });
}
