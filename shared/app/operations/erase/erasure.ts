import type { TeacherId } from '../../../domain/teacher.ts';
import type { Subject } from '../../../intake/erase/subject.ts';
import type { Store } from '../../../store/store.ts';

/** One programme of a store. */
export interface Scope {
  store: Store;
  programme: string;
}

/** Who is being erased from where. */
export interface Erasure extends Scope {
  subject: Subject;
  /** Every spelling of the person's id, and their names and emails. */
  names: TeacherId[];
  /** The cells that name them among others. Format 1 stored a team as one teacher. */
  teams: TeacherId[];
}
