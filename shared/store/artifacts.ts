import { isDeepStrictEqual } from 'node:util';
import { Encoder } from 'cbor-x/encode';
import { checkFormat, FORMAT } from './format.ts';
import type { Objects } from './objects.ts';
import type { Key as KindKey } from './schemas/kind.ts';

/** The key of an artifact, which also says what it holds. */
export type Key<Content> = string & { readonly content?: Content };

type AnyKey<Content> = Key<Content> | KindKey<Content>;

const pathOf = <Content>(key: AnyKey<Content>) => (typeof key === 'string' ? key : key.path);

// Plain CBOR with the typed arrays of RFC 8746, which any language can read.
const cbor = new Encoder({ useRecords: false, mapsAsObjects: true, variableMapSize: true });

/** Versioned, typed contents in the artifact bucket. */
export class Artifacts {
  readonly objects: Objects;

  constructor(objects: Objects) {
    this.objects = objects;
  }

  async write<Content>(key: AnyKey<Content>, content: NoInfer<Content>): Promise<void> {
    await this.objects.put(pathOf(key), cbor.encode({ format: FORMAT, content }));
  }

  async find<Content>(key: AnyKey<Content>): Promise<Content | undefined> {
    const bytes = await this.objects.get(pathOf(key));
    if (!bytes) return undefined;
    const { format, content } = cbor.decode(bytes) as { format: unknown; content: Content };
    checkFormat(format);
    return typeof key === 'string' ? content : key.kind.check(content);
  }

  async read<Content>(key: AnyKey<Content>): Promise<Content> {
    const content = await this.find(key);
    if (content === undefined) throw new Error(`The artifact ${pathOf(key)} is missing.`);
    return content;
  }

  /** Rewrites an artifact if it exists and `change` changes it, and says whether it did. */
  async revise<Content>(key: AnyKey<Content>, change: (content: Content) => NoInfer<Content>): Promise<boolean> {
    const content = await this.find(key);
    if (content === undefined) return false;
    const revised = change(content);
    if (isDeepStrictEqual(revised, content)) return false;
    await this.write(key, revised);
    return true;
  }
}
