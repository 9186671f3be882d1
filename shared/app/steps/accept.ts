import { unique } from '../../domain/common/collections.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { RunRequest } from '../../domain/run/run.ts';
import { ofTerms, withIndicatorsOf } from '../../domain/subsets.ts';
import { inTimeOrder } from '../../domain/term.ts';
import { MAX_EVALUATIONS } from '../../intake/files/limits.ts';
import { checkDataset } from '../../learning/search/checks.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import type { LedgerEntry, Setup } from '../../store/contents.ts';
import { runKeys } from '../../store/keys.ts';
import { dropName, readLedger, withEntries } from '../../store/ledger.ts';
import { ensureTerm, type ProgrammeState } from '../../store/programme-state.ts';
import { fitsInKey } from '../../store/score-items.ts';
import { acceptedReceipt } from '../../views/text/receipt.ts';
import { CHUNK_SIZE } from '../queries/results.ts';
import { forOpenTerms } from './closed-terms.ts';
import type { DropReader } from './drop-reader.ts';
import { chooseSource, withOptions } from './source.ts';

/** A programme's pointers share one item of 400 KB. */
const MAX_TERMS = 500;

export class MissingDrop extends Rejection {}

export interface Arrival {
  request: RunRequest;
  reader: DropReader;
  /** The new drops, and the version of each that was read. */
  drops: { entry: LedgerEntry; version: string }[];
}

async function acceptedEntries(artifacts: Artifacts, state: ProgrammeState, reader: DropReader, added: LedgerEntry[]) {
  const entries: LedgerEntry[] = [];
  const notes: string[] = [];
  for (const entry of (await readLedger(artifacts, state))?.drops ?? []) {
    const isReplaced = withEntries([entry], added).length === added.length;
    const reread = isReplaced ? entry : await reader.reread(entry);
    if (!reread) notes.push(`${dropName(entry.key)} counts as it was read under an earlier programme file.`);
    entries.push(reread ?? entry);
  }
  return { entries, notes };
}

/** The run's terms and those before them, with the indicators that the run's terms have. */
function historyFor(dataset: Dataset, terms: string[], programme: Programme): { history: Dataset; notes: string[] } {
  const all = inTimeOrder(
    dataset.evaluations.map(({ term }) => term),
    programme,
  );
  if (all.length > MAX_TERMS) throw new Rejection(`A programme may have ${MAX_TERMS} terms, not ${all.length}.`);
  if (!dataset.evaluations.every(fitsInKey))
    throw new Rejection('A teacher and section take over 1,000 bytes to write.');
  const history = withIndicatorsOf(ofTerms(dataset, all.slice(0, all.indexOf(terms[terms.length - 1]) + 1)), terms);
  if (history.indicators.length === 0) throw new Rejection(`${terms.join(', ')} have no indicator in common.`);
  const unused = dataset.indicators.filter((indicator) => !history.indicators.includes(indicator));
  const names = unused.map(({ name }) => `"${name}"`).join(', ');
  return { history, notes: names ? [`Not used, since a term of this run has no values for them: ${names}.`] : [] };
}

/** Adds the drops to the state, or freezes the term to close. Throws before it changes anything, if it must refuse. */
export async function accept(artifacts: Artifacts, state: ProgrammeState, { request, reader, drops }: Arrival) {
  const { close } = request;
  const arrived = drops.map(({ entry }) => entry);
  const earlier = await acceptedEntries(artifacts, state, reader, arrived);
  const added = await forOpenTerms(state, reader, earlier.entries, arrived);
  const entries = withEntries(earlier.entries, added);
  const programme = withOptions(reader.programme, request.options);
  const terms = inTimeOrder(close ? [close.term] : added.flatMap((entry) => entry.terms), programme);
  const inputs = entries.filter((entry) => entry.terms.some((term) => terms.includes(term)));
  if (inputs.length === 0) throw new MissingDrop(`No file has been accepted for ${terms.join(', ')}.`);

  const { dataset, replaced } = await reader.merge(entries);
  const { history, notes } = historyFor(dataset, terms, programme);
  const { length } = ofTerms(history, terms).evaluations;
  if (length > MAX_EVALUATIONS) throw new Rejection(`One run may score ${MAX_EVALUATIONS} evaluations, not ${length}.`);
  checkDataset(history, programme);
  const situation = { request, programme: reader.programme, history, terms, model: state.model };
  const source = await chooseSource(artifacts, situation);

  const sequence = ++state.sequence;
  const ledger = runKeys(request).ledger(sequence);
  await reader.save(entries);
  await artifacts.write(ledger, { programme: reader.programme, drops: entries });
  state.ledger = ledger;
  if (close) ensureTerm(state, close.term).state = 'closing';

  const receiptFor = async ({ entry, version }: Arrival['drops'][number]) => ({
    drop: entry.key,
    version,
    text: acceptedReceipt(dropName(entry.key), await reader.datasetOf(entry), replaced),
  });
  const setup: Omit<Setup, 'startedAt'> = {
    ...source,
    programme,
    terms,
    sequence,
    ledger,
    close,
    pages: close ? terms : [],
    inputs: inputs.map(({ key, sha256 }) => ({ file: dropName(key), sha256 })),
    notes: unique([...earlier.notes, ...notes, ...source.notes]),
    chunks: Math.ceil(length / CHUNK_SIZE),
    receipts: await Promise.all(drops.map(receiptFor)),
  };
  return { setup, history };
}
