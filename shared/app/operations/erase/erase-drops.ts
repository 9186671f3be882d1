/** Takes a person out of the drop bucket: the files as they were sent, their old versions and their receipts. */
import { sha256 } from '../../../domain/common/hash.ts';
import type { SentFile } from '../../../domain/history/log.ts';
import { DEFAULT_PROGRAMME, type Programme } from '../../../domain/programme/programme.ts';
import { planErasure } from '../../../intake/erase/file-erasure.ts';
import { dropName, FILES, INCOMING, parseDropKey, programmeKey, RECEIPTS } from '../../../store/keys.ts';
import { readLog } from '../../../store/log-items.ts';
import type { Objects, ObjectVersion } from '../../../store/objects.ts';
import { UPLOADS } from '../../../store/portal/keys.ts';
import { readProgrammeState } from '../../../store/programme-state.ts';
import type { Erasure, Scope } from './erasure.ts';

/** The files in the log by their hashes, and the programme files by their ids, the one in force first. */
async function sentFilesOf({ store, programme }: Scope) {
  const state = await readProgrammeState(store.table, programme);
  const sent = (await readLog(store.table, state)).flatMap((entry): SentFile[] =>
    'files' in entry ? entry.files : [],
  );
  const programmes = new Map<string, Programme>();
  for (const id of new Set([state.config ?? [], sent.map((file) => file.programme).reverse()].flat())) {
    programmes.set(id, await store.artifacts.read(programmeKey(programme, id)));
  }
  return { byHash: Map.groupBy(sent, (file) => file.sha256), programmes };
}

/** Every stored version of every file, with what an erasure would do to it. Nothing is changed. */
export async function* planFiles(erasure: Scope & Pick<Erasure, 'subject'>) {
  const { store, programme, subject } = erasure;
  const { byHash, programmes } = await sentFilesOf(erasure);
  for (const folder of [INCOMING, FILES]) {
    for (const version of await store.drops.versions(`${folder}${programme}/`)) {
      const bytes = (await store.drops.get(version.key, version.version)) ?? new Uint8Array();
      const place = parseDropKey(version.key);
      const copies = byHash.get(place ? sha256(bytes) : version.key.replace(/^.*\//, '')) ?? [];
      // The same bytes may have been sent for another teacher too, who keeps them.
      const sent = copies.findLast((file) => !subject.mentions(file.name)) ?? copies.at(-1);
      const name = place ? dropName({ folder: place.term, name: place.file }) : sent ? dropName(sent) : '';
      const candidates = new Set(
        [programmes.get(sent?.programme ?? '') ?? [], ...programmes.values(), DEFAULT_PROGRAMME].flat(),
      );
      yield {
        version,
        bytes,
        plan: await planErasure({ name, bytes }, [...candidates], subject),
      };
    }
  }
}

/** Redacts the name of a drop or a receipt, and leaves its programme and term. */
function redactKey(key: string, { subject }: Erasure): string {
  const [folder, programme, term, ...file] = key.split('/');
  return file.length > 0 ? [folder, programme, term, subject.redact(file.join('/'))].join('/') : key;
}

/** Stores `content`, if there is any, in the place of a current version, and deletes that version for good. */
async function replace(objects: Objects, old: ObjectVersion, key: string, content?: Uint8Array | string) {
  const isKept = old.current && content !== undefined;
  if (isKept) await objects.put(key, content, { handled: true });
  // A store without versions has overwritten the old content, so destroying the key would lose the new.
  if (!isKept || key !== old.key || old.version !== '') await objects.destroy(old);
}

/** Returns how many stored files were rewritten or deleted. */
export async function eraseFromDrops(erasure: Erasure): Promise<number> {
  const { store, programme, subject } = erasure;
  const { drops } = store;
  let files = 0;
  for await (const { version, bytes, plan } of planFiles(erasure)) {
    const key = redactKey(version.key, erasure);
    if (plan.action === 'keep' && key === version.key) continue;
    await replace(
      drops,
      version,
      key,
      plan.action === 'keep' ? bytes : version.current ? await plan.rewrite?.() : undefined,
    );
    files++;
  }
  for (const version of await drops.versions(`${RECEIPTS}${programme}/`)) {
    const text = new TextDecoder().decode(await drops.get(version.key, version.version));
    const key = redactKey(version.key, erasure);
    if (subject.mentions(text) || key !== version.key) await replace(drops, version, key, subject.redact(text));
  }
  for (const version of await drops.versions(`${UPLOADS}${programme}/`)) await drops.destroy(version);
  for (const folder of [INCOMING, RECEIPTS, UPLOADS]) {
    for (const marker of await drops.deleteMarkers(`${folder}${programme}/`)) {
      if (redactKey(marker.key, erasure) !== marker.key) await drops.destroy(marker);
    }
  }
  return files;
}
