import * as z from 'zod/mini';
import { sha256 } from '../../domain/common/hash.ts';
import { type TeacherId, teacherKey } from '../../domain/teacher.ts';
import { WORK } from '../keys.ts';
import { artifactKind } from '../schemas/kind.ts';

/** What an erasure found before it changed anything. It is deleted last, so an interrupted erasure can be finished. */
export interface PendingErasure {
  /** The person's ids, names and emails. */
  names: string[];
  /** The paths of the artifacts that held them. */
  changed: string[];
}

export const PENDING_ERASURE = artifactKind<PendingErasure>({
  name: 'erasure',
  personal: 'none',
  schema: z.object({ names: z.array(z.string()), changed: z.array(z.string()) }),
});

export function pendingErasureKey(programme: string, id: TeacherId) {
  return PENDING_ERASURE.at(`${WORK}${programme}/`, sha256(teacherKey(id)).slice(0, 16));
}
