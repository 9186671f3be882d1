import { sha256 } from '../../../domain/common/hash.ts';
import type { Dataset } from '../../../domain/dataset.ts';
import { DEFAULT_PROGRAMME } from '../../../domain/programme/programme.ts';
import { where } from '../../../domain/subsets.ts';
import { sameTeacher } from '../../../domain/teacher.ts';
import { withoutTeacher } from '../../../intake/read/without-teacher.ts';
import type { Ledger } from '../../../store/contents.ts';
import { INCOMING, INTAKE, isLedgerKey, RECEIPTS } from '../../../store/keys.ts';
import { readLedger } from '../../../store/ledger.ts';
import type { Objects, ObjectVersion } from '../../../store/objects.ts';
import { readProgrammeState } from '../../../store/programme-state.ts';
import type { Erasure } from './erasure.ts';
import { redactKey } from './redact.ts';

/** Stores `content`, if there is any, in the place of a current version, and deletes that version for good. */
async function replace(objects: Objects, old: ObjectVersion, key: string, content?: Uint8Array | string) {
  const isKept = old.current && content !== undefined;
  if (isKept) await objects.put(key, content, { handled: true });
  // A store without versions has overwritten the old content, so destroying the key would lose the new.
  if (!isKept || key !== old.key || old.version !== '') await objects.destroy(old);
}

/** Rewrites raw drops and receipts. `hashes` maps each rewritten drop's old hash to its new one. */
export async function eraseFromDrops({ store, programme, teacher, redact }: Erasure) {
  const { drops, artifacts, table } = store;
  const settings =
    (await readLedger(artifacts, await readProgrammeState(table, programme)))?.programme ?? DEFAULT_PROGRAMME;
  const hashes = new Map<string, string>();
  let files = 0;
  for (const version of await drops.versions(`${INCOMING}${programme}/`)) {
    const bytes = (await drops.get(version.key, version.version)) ?? new Uint8Array();
    const rewritten = await withoutTeacher({ name: version.key, bytes }, settings, teacher);
    const key = redactKey(version.key, redact);
    if (rewritten === null && key === version.key) continue;
    const content = rewritten === 'unrewritable' ? undefined : (rewritten ?? bytes);
    if (content) hashes.set(sha256(bytes), sha256(content));
    await replace(drops, version, key, content);
    files++;
  }
  for (const version of await drops.versions(`${RECEIPTS}${programme}/`)) {
    const text = new TextDecoder().decode(await drops.get(version.key, version.version));
    const key = redactKey(version.key, redact);
    if (redact(text) !== text || key !== version.key) await replace(drops, version, key, redact(text));
  }
  return { files, hashes };
}

export function datasetWithout(dataset: Dataset, { teacher, redact }: Erasure): Dataset {
  const reading = dataset.reading && { ...dataset.reading, notes: dataset.reading.notes.map(redact) };
  const others = where(dataset, (evaluation) => !sameTeacher(evaluation.teacher, teacher));
  return { ...others, notes: dataset.notes.map(redact), ...(reading && { reading }) };
}

/** Filters the parsed drops, and keeps the ledgers true to the rewritten files. Returns how many held the teacher. */
export async function eraseFromLedgers(erasure: Erasure, hashes: Map<string, string>): Promise<number> {
  const { artifacts } = erasure.store;
  let found = 0;
  for (const { key, current } of await artifacts.objects.versions(`${INTAKE}${erasure.programme}/`)) {
    if (!current) continue;
    if (isLedgerKey(key)) {
      await artifacts.revise<Ledger>(key, (ledger) => ({
        ...ledger,
        drops: ledger.drops.map((entry) => ({
          ...entry,
          key: redactKey(entry.key, erasure.redact),
          sha256: hashes.get(entry.sha256) ?? entry.sha256,
        })),
      }));
    } else if (await artifacts.revise<Dataset>(key, (dataset) => datasetWithout(dataset, erasure))) found++;
  }
  return found;
}
