import { randomBytes } from 'node:crypto';
import { compareText } from '../../../domain/common/collections.ts';
import { sha256 } from '../../../domain/common/hash.ts';
import { expiryIn, hasExpired } from '../../../store/portal/expiry.ts';
import {
  deleteSessions,
  readSession,
  type Session,
  storedSessions,
  writeSession,
} from '../../../store/portal/sessions.ts';
import type { Table } from '../../../store/table.ts';

/** A working day. */
export const SESSION_HOURS = 8;

/** Returns the secret for the browser's cookie. */
export async function startSession(table: Table, who: Pick<Session, 'user' | 'issuer' | 'teacher'>): Promise<string> {
  const secret = randomBytes(32).toString('base64url');
  const startedAt = new Date().toISOString();
  await writeSession(table, { ...who, id: sha256(secret), startedAt, expires: expiryIn(SESSION_HOURS) });
  return secret;
}

export async function findSession(table: Table, issuer: string, secret: string): Promise<Session | undefined> {
  const session = await readSession(table, sha256(secret));
  return session?.issuer === issuer ? session : undefined;
}

/** Newest first. */
export async function liveSessions(table: Table, issuer: string): Promise<Session[]> {
  return (await storedSessions(table))
    .filter((session) => session.issuer === issuer && !hasExpired(session))
    .sort((a, b) => compareText(b.startedAt, a.startedAt));
}

export async function endSessions(table: Table, isMeant: (session: Session) => boolean): Promise<void> {
  await deleteSessions(table, (await storedSessions(table)).filter(isMeant));
}
