import { CALLBACK_PATH } from '../../portal/core/settings.ts';
import { listen } from '../../portal/listen.ts';
import { oneTimeSignIn } from '../../portal/sign-in/one-time-address.ts';
import { clearExpired } from '../../shared/app/operations/portal/clear-expired.ts';
import { Rejection } from '../../shared/domain/common/rejection.ts';
import { withDeployment } from '../deployment.ts';
import { print } from '../print.ts';
import { storeOf } from '../session.ts';

const USUAL_PORT = 8420;

const CAUSES = new Map([
  ['EADDRINUSE', 'is in use'],
  ['EACCES', 'is reserved'],
]);

/** Settles at the first Ctrl+C. A second one ends the process at once, as usual. */
function interrupted(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, resolve);
  });
}

export function serve({ state, port }: { state?: string; port?: number }): Promise<void> {
  return withDeployment({ state, create: true, shared: true }, async (deployment) => {
    const [store, user] = await Promise.all([storeOf(deployment), deployment.caller()]);
    await clearExpired(store);
    const portal = {
      store,
      start: deployment.start,
      announce: deployment.announce,
      signIn: oneTimeSignIn(user, (address) =>
        print(`Open this address in a browser. It signs you in as the office, once:\n\n  ${address}\n`),
      ),
      staff: { office: [user], registrars: [] },
      programmes: [],
      onFault: (error: unknown) => console.error(error),
    };
    const server = await listen(port ?? USUAL_PORT, portal).catch((error) => {
      const cause = CAUSES.get(error.code);
      if (cause && port === undefined) return listen(0, portal);
      throw cause ? new Rejection(`Port ${port} ${cause}. Give another --port.`) : error;
    });
    const stopped = interrupted();
    await portal.signIn.begin(server.origin + CALLBACK_PATH);
    print('Other lectern commands work meanwhile. Ctrl+C stops the portal, once any run has finished.');
    await stopped;
    await server.close();
  });
}
