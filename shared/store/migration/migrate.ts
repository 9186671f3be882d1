/**
 * Migrates a programme from format 1. Everything new is written beside the old, and one conditional write of the
 * programme's item then makes it count. So a migration may be killed at any point, or run by many at once.
 */
import pMap from 'p-map';
import { unique } from '../../domain/common/collections.ts';
import { differences, isUnchanged, ratingsChange } from '../../domain/history/differences.ts';
import { type TermUpdate, UNKNOWN_SENDER } from '../../domain/history/log.ts';
import { ratedPart } from '../../domain/subsets.ts';
import { inTimeOrder } from '../../domain/term.ts';
import { upgradeProgramme } from '../../learning/model/upgrade.ts';
import { programmeKey, termFolder } from '../keys.ts';
import { writeLogItems } from '../log-items.ts';
import { emptyPointer, replaceState, stateKey, type TermPointer } from '../programme-state.ts';
import { listRuns } from '../run-records.ts';
import type { Store } from '../store.ts';
import { readTermData, TRANSFERS_AT_ONCE } from '../term-data.ts';
import { readTermModel } from '../term-model.ts';
import { FileConverter, type FilesThen } from './convert-files.ts';
import { convertRun, convertTerms, type Format1Run } from './convert-run.ts';
import { type Format1State, format1Keys } from './format-1.ts';
import { RebuiltLog } from './rebuilt-log.ts';

interface Migration {
  store: Store;
  old: Format1State;
  files: FileConverter;
  log: RebuiltLog;
  /** Whether to leave out files, and runs that are neither published nor behind a published model. */
  resultsOnly: boolean;
}

/** The runs that got past intake, in the order in which they did. */
async function acceptedRuns({ store, old, resultsOnly }: Migration): Promise<Format1Run[]> {
  const { programme } = old;
  let records = await listRuns(store.table, programme);
  if (resultsOnly) {
    const published = unique(old.terms.flatMap(({ run }) => run ?? []));
    const choices = await Promise.all(
      published.map((run) => store.artifacts.read(format1Keys({ programme, run }).choice)),
    );
    records = records.filter(({ run }) => published.includes(run) || choices.some(({ modelRun }) => modelRun === run));
  }
  const withSetup = async (record: Format1Run['record']) => {
    const setup = await store.artifacts.find(format1Keys(record).setup);
    return setup ? [{ record, setup }] : [];
  };
  const runs = await pMap(records, withSetup, { concurrency: TRANSFERS_AT_ONCE });
  return runs.flat().sort((a, b) => a.setup.sequence - b.setup.sequence);
}

async function migrateRun({ store, old, files, log, resultsOnly }: Migration, format1: Format1Run): Promise<void> {
  const { record, setup } = format1;
  const { programme, run } = record;
  const history = await store.artifacts.read(format1Keys(record).history);
  const then: FilesThen = resultsOnly
    ? { programme: await files.programme(upgradeProgramme(setup.programme)), files: [] }
    : await files.ledger(setup.ledger);
  const isPublished = old.terms.some((pointer) => pointer.run === run);
  const { datasets, choice } = await convertTerms(store, format1, history, isPublished);
  const isSearched = setup.source === 'search' && choice?.modelRun === run;
  const previous = setup.terms.map((term) => log.lastPublished.get(term) ?? null);
  const updates: TermUpdate[] = [];
  for (const [term, dataset] of datasets) {
    const stored = log.history.current.get(term)?.data;
    const before = stored ? await readTermData(store.artifacts, stored) : null;
    updates.push({
      ...{ term, ...log.fileChanges(term, then), programme: then.programme, scored: true },
      data: termFolder({ programme, run, term }),
      changed: setup.source === 'search' || !isUnchanged(differences(before, dataset)),
      ratings: ratingsChange(before, dataset),
    });
    if (record.status === 'published') log.lastPublished.set(term, run);
  }
  const stamp = { by: setup.close?.by ?? UNKNOWN_SENDER, at: setup.startedAt };
  const sequence = log.addRun(setup.close ? 'close' : 'accept', run, then, updates, stamp);
  const rated = isSearched ? ratedPart(history).evaluations.map(({ term }) => term) : [];
  const terms = inTimeOrder(rated, setup.programme).flatMap((term) => {
    const version = log.history.current.get(term);
    return version?.data ? { term, version: version.sequence, data: version.data } : [];
  });
  await convertRun(store, record, setup, { sequence, previous, basis: choice?.modelRun === run ? { terms } : null });
}

async function migrateWaiting({ old, files, log }: Migration, programme: string, at: string): Promise<void> {
  for (const { key, terms } of old.waiting) {
    const file = await files.file(key, {}, programme);
    if (!file) continue;
    const wait = { why: 'closed', message: `${terms.join(', ')} was closed when the file came.`, terms } as const;
    log.add(
      { action: 'wait', run: 'migration', ...wait, files: [{ ...file, replaces: [] }], ends: [], sentWith: {} },
      { by: UNKNOWN_SENDER, at },
    );
  }
}

async function pointerFor({ store, old, log }: Migration, term: string): Promise<TermPointer> {
  const { run = null, state = 'open' } = old.terms.find((pointer) => pointer.term === term) ?? {};
  const wasClosed = old.log.some((entry) => entry.action === 'close' && entry.term === term);
  if (run === null) return { ...emptyPointer(term), state };
  const version = log.versionOf(run, term);
  if (!version) throw new Error(`Run ${run} is published, but its data is missing. Nothing has been migrated.`);
  const found = await readTermModel(store.artifacts, { programme: old.programme, run, term });
  // The current model stays so: no other takes over, unless its term is closed from now on.
  const isChallenger = found.run !== old.model?.run;
  const model = { ...found, isChallenger, isWorse: isChallenger && wasClosed };
  return { term, run, sequence: version.sequence, model, state, wasClosed, released: false };
}

/** False if format 1's item changed meanwhile. */
async function migrateFrom(store: Store, old: Format1State, resultsOnly: boolean): Promise<boolean> {
  const { programme, revision } = old;
  const [files, log] = [new FileConverter(store, programme), new RebuiltLog()];
  const migration = { store, old, files, log, resultsOnly };
  const entries = [...old.log];
  for (const run of await acceptedRuns(migration)) {
    while (entries.length > 0 && entries[0].at < run.setup.startedAt) log.addOldEntry(entries.splice(0, 1)[0]);
    await migrateRun(migration, run);
  }
  for (const entry of entries) log.addOldEntry(entry);
  // Migrations that run at once must write the same entries, so none of them takes the time from the clock.
  const at = log.history.log.at(-1)?.at ?? new Date(0).toISOString();
  if (old.ledger !== null && !resultsOnly) {
    const now = await files.ledger(old.ledger);
    log.reconcile(old, now, { by: 'migration', at });
    await migrateWaiting(migration, now.programme, at);
  }

  const { programme: config, current, log: all } = log.history;
  const order = config === null ? {} : await store.artifacts.read(programmeKey(programme, config));
  const names = inTimeOrder([...current.keys(), ...old.terms.flatMap(({ term, run }) => (run ? term : []))], order);
  const terms = await pMap(names, (term) => pointerFor(migration, term), { concurrency: TRANSFERS_AT_ONCE });
  await writeLogItems(store.table, programme, all);
  const state = { programme, revision, sequence: all.length, latest: [], config, terms, rosters: [] };
  return replaceState(store.table, { ...state, format1: resultsOnly ? undefined : 'leftovers' });
}

/** Does nothing to a programme that has a later format than 1. */
export async function migrate(store: Store, programme: string, { resultsOnly = false } = {}): Promise<void> {
  for (;;) {
    const old = await store.table.get<Format1State>(stateKey(programme));
    if (old?.format !== 1) return;
    try {
      if (await migrateFrom(store, old, resultsOnly)) return;
    } catch (error) {
      // Another migration may have finished, and deleted what this one was reading.
      if ((await store.table.get<Format1State>(stateKey(programme)))?.format === 1) throw error;
    }
  }
}
