import { sha256 } from '../../domain/common/hash.ts';
import { isSameContent } from '../../domain/history/differences.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { programmeKey } from '../../store/keys.ts';

/** The programme files that the log refers to by id. */
export class ProgrammeFiles {
  readonly #artifacts: Artifacts;
  readonly #name: string;
  readonly #loaded = new Map<string, Promise<Programme>>();
  readonly #unsaved = new Map<string, Programme>();

  constructor(artifacts: Artifacts, name: string) {
    this.#artifacts = artifacts;
    this.#name = name;
  }

  get(id: string): Promise<Programme> {
    return this.#loaded.getOrInsertComputed(id, () => this.#artifacts.read(programmeKey(this.#name, id)));
  }

  /** The id of a programme file: `current`, if that has the same content. */
  async idOf(programme: Programme, current: string | null): Promise<string> {
    if (current !== null && isSameContent(await this.get(current), programme)) return current;
    const id = sha256(JSON.stringify(programme)).slice(0, 16);
    this.#loaded.set(id, Promise.resolve(programme));
    this.#unsaved.set(id, programme);
    return id;
  }

  /** Whether two programme files read and score alike. The calendar does neither. */
  async haveSameRules(a: string, b: string): Promise<boolean> {
    if (a === b) return true;
    const rules = async (id: string) => ({ ...(await this.get(id)), calendar: undefined });
    return isSameContent(await rules(a), await rules(b));
  }

  async save(): Promise<void> {
    for (const [id, programme] of this.#unsaved) await this.#artifacts.write(programmeKey(this.#name, id), programme);
    this.#unsaved.clear();
  }
}
