/** What stands before every route: the right host, a session, and for a form, proof of where it came from. */
import type { MiddlewareHandler } from 'hono';
import { findSession } from '../../shared/app/operations/portal/sessions.ts';
import { sha256 } from '../../shared/domain/common/hash.ts';
import { withQuery } from '../core/links.ts';
import type { Portal } from '../core/portal.ts';
import { field, type SignedIn } from '../core/route.ts';
import { linkButton } from '../views/controls.ts';
import { portalCookie } from './cookies.ts';
import { messagePage, type PortalContext, pageResponse, type Variables } from './respond.ts';

type Middleware = MiddlewareHandler<{ Variables: Variables }>;

/** A hostile page can point a name of its own at 127.0.0.1, and would then count as the same origin. */
export function onlyHost(origin: string): Middleware {
  const { host } = new URL(origin);
  return async (c, next) => {
    const named = [new URL(c.req.url).host, c.req.header('host') ?? host];
    return named.every((name) => name === host) ? next() : c.text(`This portal answers only at ${origin}\n`, 421);
  };
}

export function readSession({ origin, store, signIn }: Portal): Middleware {
  const cookie = portalCookie(origin, 'session');
  return async (c, next) => {
    const secret = cookie.read(c);
    const session = secret && (await findSession(store.table, signIn.issuer, secret));
    if (session) c.set('session', { ...session, formToken: sha256(`form ${secret}`) });
    await next();
  };
}

export function askToSignIn(c: PortalContext): Response {
  const { pathname, search } = new URL(c.req.url);
  const address = withQuery('/sign-in', { next: pathname === '/' ? undefined : pathname + search });
  if (c.req.method !== 'POST') return c.redirect(address, 303);
  const text = 'Nothing was changed. If you had written something, go back and copy it before you sign in again.';
  return pageResponse(c, messagePage('Your session has ended', text, linkButton(address, 'Sign in', 'primary')), 401);
}

/** The posted form, or undefined unless one of this session's own pages sent it. */
export async function ownForm(c: PortalContext, origin: string, session: SignedIn): Promise<FormData | undefined> {
  if ((c.req.header('origin') ?? origin) !== origin) return undefined;
  const form = await c.req.formData().catch(() => undefined);
  // Hashes are compared, so that the time taken says nothing about the token.
  return form && sha256(field(form, 'token')) === sha256(session.formToken) ? form : undefined;
}

export function foreignForm(c: PortalContext): Response {
  const text =
    'Nothing was changed. The form came from another site, or from before you last signed in. Go back, reload the page and try again.';
  return pageResponse(c, messagePage('That form was not accepted', text), 403);
}
