import type { TeacherId } from '../domain/teacher.ts';
import { type Declaration, type Kind, storedKind } from './schemas/kind.ts';
import type { Store } from './store.ts';
import type { ItemKey } from './table.ts';

/** Nothing scans the table, so each kind of item says how to find those that may concern a teacher. */
type Finder<Content> = (
  store: Store,
  programme: string,
  teacher: TeacherId,
) => Promise<{ key: ItemKey; content: Content }[]>;

export interface ItemKind<Content> extends Kind<Content> {
  find: Finder<Content>;
}

export function itemKind<Content>(declaration: Declaration & { find: Finder<Content> }): ItemKind<Content> {
  return { ...storedKind<Content>(declaration), find: declaration.find };
}
