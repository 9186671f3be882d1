/** How a stored kind is declared: its name, its schema, and where a person's data is in it. */
import * as z from 'zod/mini';

/** Marks the field that says whose the enclosing object is. Erasing that teacher removes the object. */
export const teacherId = z.string();

/** Marks text that may name someone, such as a reason, a message or a file's name. Erasure redacts it. */
export const freeText = z.string();

/**
 * `marked`: the schema marks all of it with `teacherId` and `freeText`. `refit`: it was learned from people's
 * evaluations, and is fitted again without them.
 */
export type Personal = 'none' | 'marked' | 'refit';

export interface Declaration {
  name: string;
  schema: z.ZodMiniType;
  personal: Personal;
}

/** How content is rearranged to be stored. The schema describes it unpacked. */
export interface Packing<Content> {
  pack(content: Content): unknown;
  unpack(stored: unknown): Content;
}

export interface Kind<Content> extends Declaration {
  packing?: Packing<Content>;
  /** Returns what was read if it fits the schema. Fields that the schema does not name are kept. */
  check(content: unknown): Content;
}

export function storedKind<Content>(declaration: Declaration): Kind<Content> {
  return {
    ...declaration,
    check(content) {
      const [issue] = declaration.schema.safeParse(content).error?.issues ?? [];
      if (!issue) return content as Content;
      const place = issue.path.join('.') || 'the top';
      throw new Error(`A stored ${declaration.name} is damaged: it does not fit its schema at ${place}.`);
    },
  };
}

/** Where an artifact is, and what it holds. */
export interface Key<Content> {
  path: string;
  kind: Kind<Content>;
}

export interface ArtifactKind<Content> extends Kind<Content> {
  /** The artifact in a folder. Its file is named after the kind, and after `part` where there are several. */
  at(folder: string, part?: number | string): Key<Content>;
  /** Whether an object of the bucket is of this kind. */
  matches(path: string): boolean;
}

export function artifactKind<Content>(declaration: Omit<Kind<Content>, 'check'>): ArtifactKind<Content> {
  const kind = storedKind<Content>(declaration);
  const file = new RegExp(`/${kind.name}(-[0-9a-f]+)?\\.cbor$`);
  return {
    ...kind,
    at: (folder, part) => ({ path: `${folder}${kind.name}${part === undefined ? '' : `-${part}`}.cbor`, kind }),
    matches: (path) => file.test(path),
  };
}
