import { hasExpired } from '../../../store/portal/expiry.ts';
import { UPLOAD_DAYS, UPLOADS } from '../../../store/portal/keys.ts';
import { deleteForms, storedForms } from '../../../store/portal/submitted-forms.ts';
import type { Store } from '../../../store/store.ts';
import { endSessions } from './sessions.ts';

const DAY_MS = 86_400_000;

/** Does for a local state what the table's time to live and the bucket's lifecycle rule do on AWS. */
export async function clearExpired({ table, drops }: Store): Promise<void> {
  await endSessions(table, hasExpired);
  await deleteForms(table, (await storedForms(table)).filter(hasExpired));
  for (const version of await drops.versions(UPLOADS)) {
    const upload = await drops.head(version.key);
    if (upload && Date.now() - upload.modified > UPLOAD_DAYS * DAY_MS) await drops.destroy(version);
  }
}
