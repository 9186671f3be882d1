import { tidy } from '../../../domain/common/names.ts';
import { Rejection } from '../../../domain/common/rejection.ts';
import { INTAKE, RUNS, WORK } from '../../../store/keys.ts';
import { updateProgrammeState } from '../../../store/programme-state.ts';
import { listRuns } from '../../../store/run-records.ts';
import type { Deployment } from '../deployment.ts';
import { eraseFromDrops, eraseFromLedgers } from './erase-drops.ts';
import { eraseFromRun } from './erase-run.ts';
import type { Erasure } from './erasure.ts';
import { redactKey, redactor } from './redact.ts';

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
  await updateProgrammeState(store.table, programme, (state) => {
    for (const waiting of state.waiting) waiting.key = redactKey(waiting.key, redact);
    state.log.push({ action: 'erase', by, at: new Date().toISOString() });
  });
  return [{ programme, runs, files: files + parsed }];
}

/** Removes a person for good, and says from which programmes. If it is interrupted, running it again finishes it. */
export async function erase(deployment: Deployment, programmes: string[], id: string) {
  const teacher = tidy(id);
  if (teacher === '') throw new Rejection("Give the teacher's id.");
  const store = { drops: deployment.drops, artifacts: deployment.artifacts, table: await deployment.openTable() };
  for (const programme of programmes) {
    const running = (await listRuns(store.table, programme)).find(({ status }) => status === 'running');
    if (running) throw new Rejection(`Run ${running.run} is under way, and could write the id again. Wait for it.`);
  }
  deployment.scrubOnClose();
  const by = await deployment.caller();
  const erased = [];
  for (const programme of programmes) {
    erased.push(...(await eraseFromProgramme({ store, programme, teacher, redact: redactor(teacher) }, by)));
  }
  if (erased.length === 0) throw new Rejection(`The teacher "${teacher}" is found nowhere.`);
  return erased;
}
