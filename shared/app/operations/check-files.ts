import { unique } from '../../domain/common/collections.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { runId } from '../../domain/run/run.ts';
import type { Term } from '../../domain/term.ts';
import { dropName } from '../../store/keys.ts';
import { readProgrammeState } from '../../store/programme-state.ts';
import type { Receipt } from '../../store/schemas/run.ts';
import type { Store } from '../../store/store.ts';
import { Intake } from '../acceptance/intake.ts';
import { planRun } from '../acceptance/plan-run.ts';
import { refusedReceipts } from '../acceptance/receipts.ts';
import { MustWait } from '../acceptance/refusals.ts';
import { readHistory } from '../queries/programmes.ts';
import { checkSubmission, folderOf, originOfFile, type Submission } from './send-files.ts';

export interface CheckedFiles {
  status: 'accepted' | 'waiting' | 'rejected';
  reason?: string;
  /** The terms of the files that could be read. */
  terms: Term[];
  receipts: { file: string; text: string }[];
}

const shown = (receipts: Receipt[]) => receipts.map((receipt) => ({ file: dropName(receipt), text: receipt.text }));

/** What a run would make of these files, given all that the programme holds. Stores nothing. */
export async function checkFiles(store: Store, submission: Submission, deployed?: Programme): Promise<CheckedFiles> {
  checkSubmission(submission);
  const { programme, files, config, options, replace, retrain } = submission;
  const uploads = files.map((file) => ({
    ...{ name: file.name, folder: folderOf(submission), origin: originOfFile(file), version: '' },
    read: async () => file.bytes,
  }));
  const request = { programme, run: runId(), drops: [], options, replace, retrain };
  const given = config && { ...config, name: programme };
  const intake = new Intake(store, { request, annotation: { exclusions: [] }, uploads, given, deployed });
  const state = await readProgrammeState(store.table, programme);
  let terms: Term[] = [];
  try {
    const { context, arrivals } = await intake.against(state, await readHistory(store.table, state));
    terms = unique(arrivals.flatMap(({ dataset }) => dataset.evaluations.map(({ term }) => term)));
    return { status: 'accepted', terms, receipts: shown((await planRun(context, arrivals)).receipts) };
  } catch (error) {
    if (!(error instanceof Rejection)) throw error;
    const status = error instanceof MustWait ? 'waiting' : 'rejected';
    return { status, terms, reason: error.message, receipts: shown(refusedReceipts(uploads, error)) };
  }
}
