import { rosterSenders } from '../../shared/app/queries/portal/roster-senders.ts';
import { personByEmail } from '../../shared/app/queries/roster.ts';
import { UNKNOWN_SENDER } from '../../shared/domain/history/log.ts';
import { emailKey } from '../../shared/domain/roster.ts';
import type { TeacherId } from '../../shared/domain/teacher.ts';
import type { ProgrammeState } from '../../shared/store/programme-state.ts';
import type { Store } from '../../shared/store/store.ts';
import type { Staff } from './settings.ts';

/** What one person is in one programme. */
export interface Roles {
  office: boolean;
  registrar: boolean;
  teacher?: TeacherId;
  /** The departments that they chair. */
  chairs: string[];
}

export const NO_ROLES: Roles = { office: false, registrar: false, chairs: [] };

export const hasRole = ({ office, registrar, teacher, chairs }: Roles) =>
  office || registrar || teacher !== undefined || chairs.length > 0;

/** Read afresh for every request, from the settings and the roster in force. */
export async function rolesOf(store: Store, state: ProgrammeState, staff: Staff, user: string): Promise<Roles> {
  const isUser = (email: string) => emailKey(email) === emailKey(user);
  const office = staff.office.some(isUser);
  const registrar = staff.registrars.some(({ email, programme }) => isUser(email) && programme === state.programme);
  const person = await personByEmail(store, state, user);
  // A registrar could otherwise read anyone's results, by sending a roster with their own address in it.
  const senders = person && registrar && !office ? await rosterSenders(store.table, state) : [];
  if (senders.some((sender) => isUser(sender) || sender === UNKNOWN_SENDER)) return { ...NO_ROLES, registrar };
  return { office, registrar, teacher: person?.teacher, chairs: person?.chairs ?? [] };
}
