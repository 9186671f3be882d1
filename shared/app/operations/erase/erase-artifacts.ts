/** Takes a person out of the artifact bucket, by what the registry says of each kind of artifact. */
import pMap from 'p-map';
import { PENDING_ERASURE } from '../../../store/erasure/pending-erasure.ts';
import { INTAKE, RUNS, WORK } from '../../../store/keys.ts';
import { DOWNLOADS } from '../../../store/portal/keys.ts';
import { ARTIFACT_KINDS } from '../../../store/registry/registry.ts';
import type { Key } from '../../../store/schemas/kind.ts';
import { TRANSFERS_AT_ONCE } from '../../../store/term-data.ts';
import type { Erasure, Scope } from './erasure.ts';
import { eraseMarked, THEIRS } from './marked-data.ts';

/** The artifacts that outlast their runs. One of no known kind stops the erasure, which could not vouch for it. */
export async function listArtifacts({ store, programme }: Scope): Promise<Key<unknown>[]> {
  const listed = await Promise.all(
    [INTAKE, RUNS].map((folder) => store.artifacts.objects.versions(`${folder}${programme}/`)),
  );
  return listed.flat().flatMap(({ key: path, current }) => {
    if (!current || !path.endsWith('.cbor')) return [];
    const kind = ARTIFACT_KINDS.find((one) => one.matches(path));
    if (!kind) throw new Error(`The artifact ${path} is of no known kind, so nothing was erased.`);
    return { path, kind };
  });
}

/** The paths of the artifacts that hold something of the person. */
export async function findInArtifacts(erasure: Erasure): Promise<string[]> {
  const holdsThem = async (key: Key<unknown>) => {
    const content = await erasure.store.artifacts.read(key);
    return eraseMarked(key.kind.schema, content, erasure.subject) === content ? [] : key.path;
  };
  const marked = (await listArtifacts(erasure)).filter(({ kind }) => kind.personal === 'marked');
  return (await pMap(marked, holdsThem, { concurrency: TRANSFERS_AT_ONCE })).flat();
}

export async function eraseFromArtifacts(erasure: Erasure, paths: readonly string[]): Promise<void> {
  const { artifacts } = erasure.store;
  const wanted = new Set(paths);
  const rewrite = async (key: Key<unknown>) => {
    const content = await artifacts.read(key);
    const rest = eraseMarked(key.kind.schema, content, erasure.subject);
    if (rest === content) return;
    if (rest !== THEIRS) return artifacts.write(key, rest);
    const versions = await artifacts.objects.versions(key.path.replace(/[^/]*$/, ''));
    for (const version of versions.filter((one) => one.key === key.path)) await artifacts.objects.destroy(version);
  };
  const keys = (await listArtifacts(erasure)).filter(({ path }) => wanted.has(path));
  await pMap(keys, rewrite, { concurrency: TRANSFERS_AT_ONCE });
}

/** Destroys what nothing reads any more: old versions, the working files of ended runs, and prepared downloads. */
export async function purgeArtifacts({ store, programme }: Scope): Promise<void> {
  const { objects } = store.artifacts;
  for (const folder of [INTAKE, RUNS, WORK, DOWNLOADS]) {
    const prefix = `${folder}${programme}/`;
    const isKept = (key: string) => folder === INTAKE || folder === RUNS || PENDING_ERASURE.matches(key);
    const stale = (await objects.versions(prefix)).filter(({ key, current }) => !current || !isKept(key));
    // Markers go last, since the version under one would become current again.
    for (const versions of [stale, await objects.deleteMarkers(prefix)]) {
      await pMap(versions, (version) => objects.destroy(version), { concurrency: TRANSFERS_AT_ONCE });
    }
  }
}
