import type { TeacherId } from '../../../domain/teacher.ts';
import type { Store } from '../../../store/store.ts';

/** Who is being erased from where. */
export interface Erasure {
  store: Store;
  programme: string;
  teacher: TeacherId;
  redact(text: string): string;
}
