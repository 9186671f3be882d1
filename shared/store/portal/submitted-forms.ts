/** The forms that the portal has received, so that one that is submitted twice is carried out once. */
import * as z from 'zod/mini';
import { itemKind } from '../item-kind.ts';
import type { Table } from '../table.ts';
import { SUBMITTED_FORMS } from './keys.ts';

export interface SubmittedForm {
  id: string;
  /** Missing while the form is being carried out. */
  outcome?: { run?: string };
  /** Set if a fault cut it short, at a point that is not known. */
  faulted?: boolean;
  expires: number;
}

const keyOf = (id: string) => ({ pk: SUBMITTED_FORMS, sk: id });

export const SUBMITTED_FORM = itemKind<SubmittedForm>({
  name: 'submitted-form',
  personal: 'none',
  schema: z.object({
    id: z.string(),
    outcome: z.optional(z.object({ run: z.optional(z.string()) })),
    faulted: z.optional(z.boolean()),
    expires: z.number(),
  }),
  find: async () => [],
});

/** False if the form has been submitted before. */
export function claimForm(table: Table, form: SubmittedForm): Promise<boolean> {
  return table.put(keyOf(form.id), form, 'new');
}

export async function writeForm(table: Table, form: SubmittedForm): Promise<void> {
  await table.put(keyOf(form.id), form);
}

export async function readForm(table: Table, id: string): Promise<SubmittedForm | undefined> {
  const item = await table.get(keyOf(id));
  return item === undefined ? undefined : SUBMITTED_FORM.check(item);
}

export async function storedForms(table: Table): Promise<SubmittedForm[]> {
  return (await table.query(SUBMITTED_FORMS)).map(SUBMITTED_FORM.check);
}

export function deleteForms(table: Table, forms: SubmittedForm[]): Promise<void> {
  return table.deleteAll(forms.map(({ id }) => keyOf(id)));
}
