/** Who is signed in. A session holds no roles, so that a role that is taken away is gone at the next request. */
import * as z from 'zod/mini';
import type { TeacherId } from '../../domain/teacher.ts';
import { itemKind } from '../item-kind.ts';
import { teacherId } from '../schemas/kind.ts';
import type { Table } from '../table.ts';
import { hasExpired } from './expiry.ts';
import { SESSIONS } from './keys.ts';

export interface Session {
  /** The hash of the cookie's value, which is stored nowhere. */
  id: string;
  /** A verified email address, or the user's name on a laptop. */
  user: string;
  /** Who vouched for the user. Another portal over the same table does not honour the session. */
  issuer: string;
  /** The user's id in the roster at sign-in, by which erasure finds the session. */
  teacher?: TeacherId;
  startedAt: string;
  expires: number;
}

const keyOf = (id: string) => ({ pk: SESSIONS, sk: id });

export const SESSION = itemKind<Session>({
  name: 'session',
  personal: 'marked',
  schema: z.object({
    id: z.string(),
    user: z.string(),
    issuer: z.string(),
    teacher: z.optional(teacherId),
    startedAt: z.string(),
    expires: z.number(),
  }),
  find: async ({ table }) => (await storedSessions(table)).map((content) => ({ key: keyOf(content.id), content })),
});

/** The expired ones too. */
export async function storedSessions(table: Table): Promise<Session[]> {
  return (await table.query(SESSIONS)).map(SESSION.check);
}

export async function readSession(table: Table, id: string): Promise<Session | undefined> {
  const item = await table.get(keyOf(id));
  const session = item === undefined ? undefined : SESSION.check(item);
  return session && !hasExpired(session) ? session : undefined;
}

export async function writeSession(table: Table, session: Session): Promise<void> {
  await table.put(keyOf(session.id), session);
}

export function deleteSessions(table: Table, sessions: Session[]): Promise<void> {
  return table.deleteAll(sessions.map(({ id }) => keyOf(id)));
}
