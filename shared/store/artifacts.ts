import { isDeepStrictEqual } from 'node:util';
import { Encoder } from 'cbor-x/encode';
import { checkFormat, FORMAT } from './format.ts';
import type { Objects } from './objects.ts';
import type { Key } from './schemas/kind.ts';

// Plain CBOR with the typed arrays of RFC 8746, which any language can read.
const cbor = new Encoder({ useRecords: false, mapsAsObjects: true, variableMapSize: true });

/** The artifact bucket's contents, each checked against its kind's schema when it is read. */
export class Artifacts {
  readonly objects: Objects;

  constructor(objects: Objects) {
    this.objects = objects;
  }

  async write<Content>({ path, kind }: Key<Content>, content: NoInfer<Content>): Promise<void> {
    await this.objects.put(path, cbor.encode({ format: FORMAT, content: kind.packing?.pack(content) ?? content }));
  }

  async find<Content>({ path, kind }: Key<Content>): Promise<Content | undefined> {
    const bytes = await this.objects.get(path);
    if (!bytes) return undefined;
    const { format, content } = cbor.decode(bytes) as { format: unknown; content: unknown };
    checkFormat(format);
    return kind.check(kind.packing?.unpack(content) ?? content);
  }

  async read<Content>(key: Key<Content>): Promise<Content> {
    const content = await this.find(key);
    if (content === undefined) throw new Error(`The artifact ${key.path} is missing.`);
    return content;
  }

  /** Rewrites an artifact if it exists and `change` changes it, and says whether it did. */
  async revise<Content>(key: Key<Content>, change: (content: Content) => NoInfer<Content>): Promise<boolean> {
    const content = await this.find(key);
    if (content === undefined) return false;
    const revised = change(content);
    if (isDeepStrictEqual(revised, content)) return false;
    await this.write(key, revised);
    return true;
  }
}
