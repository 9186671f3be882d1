import { Rejection } from '../../../domain/rejection.ts';
import { INTAKE, RUNS, WORK } from '../../../store/keys.ts';
import { updateProgrammeState } from '../../../store/programme-state.ts';
import { listRuns } from '../../../store/run-records.ts';
import type { Store } from '../../../store/store.ts';
import { eraseFromDrops, eraseFromLedgers } from './erase-drops.ts';
import { eraseFromRun } from './erase-run.ts';
import { redactKey, redactor } from './redact.ts';

/** Who is being erased from where. */
export interface Erasure {
  store: Store;
  programme: string;
  teacher: string;
  redact(text: string): string;
}

/** Old versions of artifacts are leftovers of retries and of this erasure, and nothing reads `work/` after a run. */
async function purgeLeftovers({ store: { artifacts }, programme }: Erasure): Promise<void> {
  for (const folder of [INTAKE, RUNS, WORK]) {
    for (const version of await artifacts.objects.versions(`${folder}${programme}/`)) {
      if (!version.current || folder === WORK) await artifacts.objects.destroy(version);
    }
  }
}

async function eraseFromProgramme(erasure: Erasure, by: string) {
  const { store, programme, redact } = erasure;
  const { files, hashes } = await eraseFromDrops(erasure);
  const parsed = await eraseFromLedgers(erasure, hashes);
  let runs = 0;
  // Oldest first, so that a model is refitted before the reports of the runs that borrowed it are made again.
  for (const record of await listRuns(store.table, programme)) if (await eraseFromRun(erasure, record)) runs++;
  await purgeLeftovers(erasure);
  if (files + parsed + runs === 0) return [];
  await updateProgrammeState(store.table, programme, (head) => {
    for (const waiting of head.waiting) waiting.key = redactKey(waiting.key, redact);
    head.log.push({ action: 'erase', by, at: new Date().toISOString() });
  });
  return [{ programme, runs, files: files + parsed }];
}

/** Removes a person for good, and says from which programmes. If it is interrupted, running it again finishes it. */
export async function erase(store: Store, programmes: string[], teacher: string, by: string) {
  for (const programme of programmes) {
    const running = (await listRuns(store.table, programme)).find(({ status }) => status === 'running');
    if (running) throw new Rejection(`Run ${running.run} is under way, and could write the id again. Wait for it.`);
  }
  const erased = [];
  for (const programme of programmes) {
    erased.push(...(await eraseFromProgramme({ store, programme, teacher, redact: redactor(teacher) }, by)));
  }
  return erased;
}
