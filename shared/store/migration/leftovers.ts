import pMap from 'p-map';
import type { Score } from '../../domain/score.ts';
import { INTAKE, RUNS } from '../keys.ts';
import { SCORES } from '../partitions.ts';
import { updateProgrammeState } from '../programme-state.ts';
import { listRuns } from '../run-records.ts';
import { escapeKey } from '../score-items.ts';
import type { Store } from '../store.ts';
import { TRANSFERS_AT_ONCE } from '../term-data.ts';
import { format1Keys, isFormat1Artifact } from './format-1.ts';

/** Deletes what format 1 stored, once its migration has ended. Safe to repeat. */
export async function deleteLeftovers({ table, artifacts }: Store, programme: string): Promise<void> {
  const stored = await Promise.all(
    [RUNS, INTAKE].map((folder) => artifacts.objects.versions(`${folder}${programme}/`)),
  );
  for (const record of await listRuns(table, programme)) {
    // A run that failed has only its folders' names as the terms of its record.
    const { terms = [] } = (await artifacts.find(format1Keys(record).setup)) ?? {};
    for (const term of terms) {
      const pk = `${SCORES}${programme}#${record.run}#${escapeKey(term)}`;
      const scores = await table.query<Score>(pk);
      await table.deleteAll(
        scores.map(({ teacher, section }) => ({ pk, sk: `${escapeKey(teacher)}#${escapeKey(section)}` })),
      );
    }
  }
  const leftovers = stored.flat().filter(({ key }) => isFormat1Artifact(key));
  await pMap(leftovers, (version) => artifacts.objects.destroy(version), { concurrency: TRANSFERS_AT_ONCE });
  await updateProgrammeState(table, programme, (state) => {
    delete state.format1;
  });
}
