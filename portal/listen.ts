import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { createPortal } from './app.ts';
import type { Portal } from './core/portal.ts';

const LOOPBACK = '127.0.0.1';

/** Serves the portal to this machine alone. Port 0 takes any that is free. */
export async function listen(port: number, portal: Omit<Portal, 'origin'>) {
  const server = createServer();
  await once(server.listen(port, LOOPBACK), 'listening');
  const { origin } = new URL(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}`);
  server.on('request', getRequestListener(createPortal({ ...portal, origin }).fetch, { overrideGlobalObjects: false }));
  return {
    origin,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
