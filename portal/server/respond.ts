/** Pages and files as responses, with the headers that keep them private. */
import type { Context, MiddlewareHandler } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { type Content, html } from '../../shared/views/common/html.ts';
import { attachment } from '../core/links.ts';
import type { Download } from '../core/portal.ts';
import type { Page, SignedIn, Visit } from '../core/route.ts';
import { buttons, heading, linkButton } from '../views/controls.ts';
import { framed, STYLES_HASH } from '../views/frame.ts';

export interface Variables {
  session?: SignedIn;
}
export type PortalContext = Context<{ Variables: Variables }>;

const POLICY = 'Content-Security-Policy';
const NOTHING = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'";

/** A stored report brings a policy of its own, which names its script. The sandbox denies it the portal's origin. */
const REPORT_POLICY = "sandbox allow-scripts allow-modals; base-uri 'none'; frame-ancestors 'none'; form-action 'none'";

export function privateHeaders(isSecure: boolean): MiddlewareHandler {
  return async (c, next) => {
    await next();
    if (!c.res.headers.has(POLICY)) c.header(POLICY, NOTHING);
    c.header('Cache-Control', 'no-store');
    c.header('X-Content-Type-Options', 'nosniff');
    c.header('Referrer-Policy', 'same-origin');
    c.header('Cross-Origin-Resource-Policy', 'same-origin');
    c.header('X-Robots-Tag', 'noindex');
    if (isSecure) c.header('Strict-Transport-Security', 'max-age=31536000');
  };
}

export function pageResponse(
  c: PortalContext,
  page: Page,
  status: ContentfulStatusCode = 200,
  visit?: Visit,
): Response {
  const targets = ["'self'", page.postsTo].filter(Boolean).join(' ');
  c.header(POLICY, `${NOTHING}; style-src ${STYLES_HASH}; img-src data:; form-action ${targets}`);
  if (page.refresh) c.header('Refresh', String(page.refresh));
  return c.html(framed(page, { visit, session: c.var.session }), status);
}

export function messagePage(title: string, text: Content, onward = linkButton('/', 'Go to the start page')): Page {
  return { title, body: html`${heading(title)}<p class="lead words">${text}</p>${buttons(onward)}` };
}

/** The same whether or not what was asked for exists. */
export function forbidden(c: PortalContext): Response {
  const text =
    'Your account may not see this page, or it has not been released yet. If you think that this is a mistake, ask the teaching-quality office.';
  return pageResponse(c, messagePage('This page is not open to you', text), 403);
}

export function fileResponse(c: PortalContext, { name, type, bytes }: Download, inline = false): Response {
  c.header('Content-Type', type);
  if (inline) c.header(POLICY, REPORT_POLICY);
  else c.header('Content-Disposition', attachment(name));
  return c.body(bytes as Uint8Array<ArrayBuffer>);
}
