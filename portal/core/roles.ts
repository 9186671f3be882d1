import { personByEmail } from '../../shared/app/queries/roster.ts';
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
  const person = await personByEmail(store, state, user);
  return {
    office: staff.office.some(isUser),
    registrar: staff.registrars.some(({ email, programme }) => isUser(email) && programme === state.programme),
    teacher: person?.teacher,
    chairs: person?.chairs ?? [],
  };
}
