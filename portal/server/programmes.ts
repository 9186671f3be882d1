import { openProgramme } from '../../shared/app/queries/programmes.ts';
import { compareText, unique } from '../../shared/domain/common/collections.ts';
import { DEFAULT_PROGRAMME } from '../../shared/domain/programme/programme.ts';
import { listProgrammeStates, readProgrammeState } from '../../shared/store/programme-state.ts';
import type { Portal } from '../core/portal.ts';
import { hasRole, rolesOf } from '../core/roles.ts';

/** A programme, and what a user is in it. One that has never run has an empty state. */
export async function enter(portal: Portal, programme: string, user: string) {
  const stored = await readProgrammeState(portal.store.table, programme);
  const { store, state } =
    stored.revision > 0 ? await openProgramme(portal.store, programme) : { store: portal.store, state: stored };
  return { programme, store, state, roles: await rolesOf(store, state, portal.staff, user) };
}

/** The programmes in which a user has a role. */
export async function programmesOf(portal: Portal, user: string) {
  const stored = (await listProgrammeStates(portal.store.table)).map(({ programme }) => programme);
  const registered = portal.staff.registrars.map(({ programme }) => programme);
  const names = unique([...stored, ...portal.programmes.map(({ name }) => name), ...registered]).sort(compareText);
  const all = names.length > 0 ? names : [DEFAULT_PROGRAMME.name];
  return (await Promise.all(all.map((name) => enter(portal, name, user)))).filter(({ roles }) => hasRole(roles));
}
