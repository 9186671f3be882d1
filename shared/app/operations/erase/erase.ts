import { unique } from '../../../domain/common/collections.ts';
import { tidy } from '../../../domain/common/names.ts';
import { Rejection } from '../../../domain/common/rejection.ts';
import { pendingErasureKey } from '../../../store/erasure/pending-erasure.ts';
import { WORK } from '../../../store/keys.ts';
import { migrateWholly } from '../../../store/migration/open.ts';
import { appendToLog, listProgrammeStates, updateProgrammeState } from '../../../store/programme-state.ts';
import { listRuns } from '../../../store/run-records.ts';
import type { Store } from '../../../store/store.ts';
import { chooseProgramme } from '../../queries/programmes.ts';
import { eraseFromArtifacts, findInArtifacts, purgeArtifacts } from './erase-artifacts.ts';
import { eraseFromDrops } from './erase-drops.ts';
import { eraseFromItems } from './erase-items.ts';
import type { Erasure, Scope } from './erasure.ts';
import { identify } from './identify.ts';
import { remakeRuns } from './remake-runs.ts';

export interface ErasureRequest {
  /** An id, or a name or email that a roster has for one person. */
  teacher: string;
  /** All programmes when left out. */
  programme?: string;
  by: string;
  reason?: string;
}

async function openScopes(store: Store, only?: string): Promise<Scope[]> {
  const states = await listProgrammeStates(store.table);
  const chosen = only === undefined ? states : [chooseProgramme(states, only)];
  for (const { programme } of chosen) await migrateWholly(store, programme);
  return chosen.map(({ programme }) => ({ store, programme }));
}

async function runsOf(scopes: readonly Scope[]) {
  return (await Promise.all(scopes.map(({ store, programme }) => listRuns(store.table, programme)))).flat();
}

/** Notes where the person is, together with what an interrupted erasure had noted, and returns those artifacts' paths. */
async function notePending(erasure: Erasure, typed: string): Promise<string[]> {
  const { artifacts } = erasure.store;
  const key = pendingErasureKey(erasure.programme, typed);
  const changed = unique([...((await artifacts.find(key))?.changed ?? []), ...(await findInArtifacts(erasure))]);
  await artifacts.write(key, { names: erasure.names, changed });
  return changed;
}

async function dropPending({ store: { artifacts }, programme }: Scope, typed: string): Promise<void> {
  const { path } = pendingErasureKey(programme, typed);
  const versions = await artifacts.objects.versions(`${WORK}${programme}/`);
  for (const version of versions.filter(({ key }) => key === path)) await artifacts.objects.destroy(version);
}

async function eraseFromProgramme(erasure: Erasure, changed: string[], { by, reason }: ErasureRequest) {
  const { store, programme, subject } = erasure;
  // The files go first, since the log has the names under which they must be read. The artifacts go last, since
  // they say under which teams to look for items.
  const files = await eraseFromDrops(erasure);
  const items = await eraseFromItems(erasure);
  await eraseFromArtifacts(erasure, changed);
  await purgeArtifacts(erasure);
  const runs = await remakeRuns(erasure, changed);
  await purgeArtifacts(erasure);
  if (files + changed.length + items + runs === 0) return [];
  const signature = { by, reason: reason && subject.redact(reason) };
  await updateProgrammeState(store.table, programme, (state) => appendToLog(state, { action: 'erase' }, signature));
  return [{ programme, runs, files }];
}

/**
 * Removes a person for good, and says from which programmes. An id that is nobody's changes nothing. If it is
 * interrupted, running it again finishes it.
 */
export async function erase(store: Store, request: ErasureRequest) {
  const typed = tidy(request.teacher);
  if (typed === '') throw new Rejection("Give the teacher's id.");
  const scopes = await openScopes(store, request.programme);
  const runs = await runsOf(scopes);
  const running = runs.find(({ status }) => status === 'running');
  if (running) throw new Rejection(`Run ${running.run} is under way, and could write the id again. Wait for it.`);

  const person = await identify(scopes, typed);
  const work = [];
  for (const scope of scopes) {
    const erasure = { ...scope, ...person };
    work.push({ erasure, changed: await notePending(erasure, typed) });
  }
  const erased = [];
  for (const { erasure, changed } of work) erased.push(...(await eraseFromProgramme(erasure, changed, request)));
  if ((await runsOf(scopes)).length > runs.length) {
    throw new Rejection(
      'A run started during the erasure, and may have written the id again. Erase again once it ends.',
    );
  }
  for (const scope of scopes) await dropPending(scope, typed);
  return erased;
}
