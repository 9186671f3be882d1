import { teacherKey } from '../../../domain/teacher.ts';
import { PROGRAMME_STATE, updateProgrammeState } from '../../../store/programme-state.ts';
import { ITEM_KINDS } from '../../../store/registry/registry.ts';
import type { Erasure } from './erasure.ts';
import { eraseMarked, THEIRS } from './marked-data.ts';

/** Takes a person out of every kind of item in the registry, and returns how many items that changed. */
export async function eraseFromItems({ store, programme, subject, names, teams }: Erasure): Promise<number> {
  // Others write the state too, so it needs its conditional write. It goes first, since its entries move to the log.
  await updateProgrammeState(store.table, programme, (state) => {
    Object.assign(state, eraseMarked(PROGRAMME_STATE.schema, state, subject));
  });
  // An item's key holds its teacher, so a team's item cannot be left to the rest of the team.
  const eraser = { ...subject, without: (id: string) => (subject.without(id) === id ? id : null) };
  let count = 0;
  for (const kind of ITEM_KINDS.filter((one) => one.personal === 'marked' && one !== PROGRAMME_STATE)) {
    for (const teacher of new Set([...names, ...teams].map(teacherKey))) {
      const changed = (await kind.find(store, programme, teacher)).flatMap(({ key, content }) => {
        const rest = eraseMarked(kind.schema, content as object, eraser);
        return rest === content ? [] : { key, rest: rest === THEIRS ? null : rest };
      });
      await store.table.deleteAll(changed.flatMap(({ key, rest }) => (rest ? [] : key)));
      await store.table.putAll(changed.flatMap(({ key, rest }) => (rest ? { key, content: rest } : [])));
      count += changed.length;
    }
  }
  return count;
}
