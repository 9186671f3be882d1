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
 * its outcome. If the work throws, the form may be submitted again.
 */
export async function once(table: Table, id: string, work: () => Promise<Outcome>): Promise<Outcome> {
  // A form is of no use once its session has ended.
  const form = { id, expires: expiryIn(SESSION_HOURS) };
  for (let poll = 0; !(await claimForm(table, form)); poll++) {
    const outcome = (await readForm(table, id))?.outcome;
    if (outcome) return outcome;
    if (poll === POLLS) throw new Rejection('This is already being carried out. Wait a moment, then reload the page.');
    await sleep(POLL_MS);
  }
  const outcome = await work().catch(async (error) => {
    await deleteForms(table, [form]);
    throw error;
  });
  await writeForm(table, { ...form, outcome });
  return outcome;
}
