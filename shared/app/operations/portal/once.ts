import { setTimeout as sleep } from 'node:timers/promises';
import { Rejection } from '../../../domain/common/rejection.ts';
import { expiryIn } from '../../../store/portal/expiry.ts';
import {
  claimForm,
  deleteForms,
  readForm,
  type SubmittedForm,
  writeForm,
} from '../../../store/portal/submitted-forms.ts';
import type { Table } from '../../../store/table.ts';
import { SESSION_HOURS } from './sessions.ts';

type Outcome = NonNullable<SubmittedForm['outcome']>;

const POLL_MS = 200;
const POLLS = 100;

/**
 * Does `work` for the first submission of a form. A second one, such as a double click's, waits for the first and gets
 * its outcome. Only a form that was refused, and so changed nothing, is carried out anew.
 */
export async function once(table: Table, id: string, work: () => Promise<Outcome>): Promise<Outcome> {
  // A form is of no use once its session has ended.
  const form = { id, expires: expiryIn(SESSION_HOURS) };
  for (let poll = 0; !(await claimForm(table, form)); poll++) {
    const { outcome, faulted } = (await readForm(table, id)) ?? {};
    if (outcome) return outcome;
    if (faulted)
      throw new Rejection(
        'This form met a fault before, and may have taken effect then. Look in the history before you send it again.',
      );
    if (poll === POLLS) throw new Rejection('This is already being carried out. Wait a moment, then reload the page.');
    await sleep(POLL_MS);
  }
  const outcome = await work().catch(async (error) => {
    await (error instanceof Rejection ? deleteForms(table, [form]) : writeForm(table, { ...form, faulted: true }));
    throw error;
  });
  await writeForm(table, { ...form, outcome });
  return outcome;
}
