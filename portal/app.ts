/** The portal: one application, which `lectern serve` and the Lambda handler both serve. */
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { inMebibytes, MAX_BYTES } from '../shared/intake/files/limits.ts';
import { programmePath } from './core/links.ts';
import type { Portal } from './core/portal.ts';
import { CALLBACK_PATH } from './core/settings.ts';
import { ROUTES } from './routes.ts';
import { accountPage, finishSignIn, signInPage, signOut, startPage, startSignIn } from './server/account.ts';
import { dispatch } from './server/dispatch.ts';
import { askToSignIn, onlyHost, readSession } from './server/guard.ts';
import { messagePage, type PortalContext, pageResponse, privateHeaders, type Variables } from './server/respond.ts';

function tooLarge(c: PortalContext): Response {
  const text = `Nothing was uploaded. One upload takes ${inMebibytes(MAX_BYTES)} at most: go back, and send smaller files.`;
  return pageResponse(c, messagePage('That is too large', text), 413);
}

export function createPortal(portal: Portal) {
  const app = new Hono<{ Variables: Variables }>({ strict: false });
  const limitBody = bodyLimit({ maxSize: MAX_BYTES, onError: tooLarge });
  app.use(privateHeaders(portal.origin.startsWith('https:')), onlyHost(portal.origin), readSession(portal));
  // Nobody's body is read before they have signed in.
  app.use((c, next) => (c.var.session ? limitBody(c, next) : next()));

  app.get('/', (c) => startPage(portal, c));
  app.get('/sign-in', (c) => signInPage(portal, c));
  app.get('/sign-in/start', (c) => startSignIn(portal, c));
  app.get(CALLBACK_PATH, (c) => finishSignIn(portal, c));
  app.get('/account', accountPage);
  app.post('/account', (c) => signOut(portal, c));
  for (const route of ROUTES) {
    app.on(route.actions ? ['GET', 'POST'] : ['GET'], programmePath(':programme', route.path), (c) =>
      dispatch(portal, route, c),
    );
  }

  app.notFound((c) =>
    c.var.session
      ? pageResponse(c, messagePage('Not found', 'There is no page at this address.'), 404)
      : askToSignIn(c),
  );
  app.onError((error, c) => {
    portal.onFault(error);
    const text =
      'The fault is Lectern’s, not yours, and it has been logged. Try again in a minute. If you had sent a form, first look whether it took effect.';
    return pageResponse(c, messagePage('Something went wrong', text), 500);
  });
  return app;
}
