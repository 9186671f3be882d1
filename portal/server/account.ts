/** The pages outside any programme: signing in and out, and the way to one's programme. They show no results. */
import { endSessions, SESSION_HOURS, startSession } from '../../shared/app/operations/portal/sessions.ts';
import { Rejection } from '../../shared/domain/common/rejection.ts';
import { recordAccess } from '../../shared/store/portal/access-record.ts';
import { html } from '../../shared/views/common/html.ts';
import { programmePath, withQuery } from '../core/links.ts';
import type { Portal } from '../core/portal.ts';
import { field } from '../core/route.ts';
import { CALLBACK_PATH } from '../core/settings.ts';
import { button, buttons, callout, form, heading, linkButton } from '../views/controls.ts';
import { time } from '../views/time.ts';
import { portalCookie } from './cookies.ts';
import { askToSignIn, foreignForm, ownForm } from './guard.ts';
import { programmesOf } from './programmes.ts';
import { messagePage, type PortalContext, pageResponse } from './respond.ts';

const SIGN_IN_SECONDS = 15 * 60;

const pendingCookie = ({ origin }: Portal) => portalCookie(origin, 'sign-in', SIGN_IN_SECONDS);

/** Where to go after signing in: a page of a programme, and never another site. */
const safeNext = (next: string | null | undefined) =>
  next && /^\/p\/\w[\w/-]*(\?[!-~]*)?$/.test(next) ? next : undefined;

export function signInPage({ signIn }: Portal, c: PortalContext, notice?: string): Response {
  const next = safeNext(c.req.query('next'));
  if (c.var.session) return c.redirect(next ?? '/', 303);
  const message = c.req.query('done') === 'signed-out' ? 'You are signed out.' : notice;
  const body = html`${message && callout(message, 'good')}${heading('Teaching evaluations', signIn.prompt.text)}
${buttons(linkButton(withQuery('/sign-in/start', { next }), signIn.prompt.button, 'primary'))}`;
  return pageResponse(c, { title: 'Sign in', body });
}

export async function startSignIn(portal: Portal, c: PortalContext): Promise<Response> {
  const started = await portal.signIn.begin(portal.origin + CALLBACK_PATH);
  if (!started) return signInPage(portal, c, 'The terminal now shows an address that has not been used.');
  const next = safeNext(c.req.query('next')) ?? '';
  pendingCookie(portal).write(c, new URLSearchParams({ pending: started.pending, next }).toString());
  return c.redirect(started.url, 303);
}

function noRole(c: PortalContext, user: string): Response {
  const text = `${user} is not in the staff roster. If you teach here, ask the teaching-quality office to add this address.`;
  return pageResponse(c, messagePage('There is nothing here for you yet', text, linkButton('/', 'Try again')), 403);
}

export async function finishSignIn(portal: Portal, c: PortalContext): Promise<Response> {
  const { origin, signIn, store } = portal;
  const remembered = new URLSearchParams(pendingCookie(portal).read(c));
  const callback = new URL(CALLBACK_PATH + new URL(c.req.url).search, origin);
  pendingCookie(portal).clear(c);
  let user: string;
  try {
    user = await signIn.finish(callback, remembered.get('pending') ?? undefined);
  } catch (error) {
    if (!(error instanceof Rejection)) throw error;
    // The back button, or a second click on a one-time address.
    if (c.var.session) return c.redirect('/', 303);
    return pageResponse(
      c,
      messagePage('You are not signed in', error.message, linkButton('/sign-in', 'Try again', 'primary')),
      401,
    );
  }
  const programmes = await programmesOf(portal, user);
  if (programmes.length === 0) return noRole(c, user);
  for (const { programme, roles } of programmes) {
    await recordAccess(store.table, programme, { action: 'signed in', by: { user, teacher: roles.teacher } });
  }
  const teacher = programmes.find(({ roles }) => roles.teacher !== undefined)?.roles.teacher;
  portalCookie(origin, 'session').write(c, await startSession(store.table, { user, issuer: signIn.issuer, teacher }));
  return c.redirect(safeNext(remembered.get('next')) ?? '/', 303);
}

export async function startPage(portal: Portal, c: PortalContext): Promise<Response> {
  const { session } = c.var;
  if (!session) return askToSignIn(c);
  const names = (await programmesOf(portal, session.user)).map(({ programme }) => programme);
  if (names.length === 0) return noRole(c, session.user);
  if (names.length === 1) return c.redirect(programmePath(names[0]), 303);
  const body = html`${heading('Choose a programme', 'Each is a separate scheme of evaluation, with its own terms and results.')}
<ul class="links">${names.map((name) => html`<li><a href="${programmePath(name)}">${name}</a></li>`)}</ul>`;
  return pageResponse(c, { title: 'Programmes', body });
}

export function accountPage(c: PortalContext): Response {
  const { session } = c.var;
  if (!session) return askToSignIn(c);
  const lead = html`You signed in as ${session.user} on ${time(session.startedAt)}. A session ends by itself after ${SESSION_HOURS} hours.`;
  const choices = buttons(button('here', 'Sign out'), button('everywhere', 'Sign out on all my devices', 'secondary'));
  const body = html`${heading('Sign out', lead, { href: '/', label: 'Back' })}
${form({ session, url: new URL(c.req.url) }, choices)}
<p class="hint">On a shared computer, close the browser too, since your university’s own sign-in may last longer.</p>`;
  return pageResponse(c, { title: 'Sign out', body });
}

export async function signOut({ origin, store }: Portal, c: PortalContext): Promise<Response> {
  const { session } = c.var;
  if (session) {
    const posted = await ownForm(c, origin, session);
    if (!posted) return foreignForm(c);
    const everywhere = field(posted, 'do') === 'everywhere';
    await endSessions(store.table, ({ id, user }) => (everywhere ? user === session.user : id === session.id));
    portalCookie(origin, 'session').clear(c);
  }
  return c.redirect('/sign-in?done=signed-out', 303);
}
