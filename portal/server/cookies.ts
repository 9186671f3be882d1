import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import type { PortalContext } from './respond.ts';

/**
 * A cookie that scripts cannot read and that other sites' forms do not carry. Over HTTPS its prefix keeps other hosts
 * of the university's domain from setting it. On a laptop its name holds the port, since cookies ignore ports.
 */
export function portalCookie(origin: string, purpose: 'session' | 'sign-in', maxAge?: number) {
  const { protocol, port } = new URL(origin);
  const secure = protocol === 'https:';
  const name = secure ? `__Host-lectern-${purpose}` : `lectern-${purpose}-${port}`;
  const options = { path: '/', httpOnly: true, sameSite: 'Lax', secure } as const;
  return {
    read: (c: PortalContext) => getCookie(c, name),
    write: (c: PortalContext, value: string) => setCookie(c, name, value, { ...options, maxAge }),
    clear: (c: PortalContext) => deleteCookie(c, name, options),
  };
}
