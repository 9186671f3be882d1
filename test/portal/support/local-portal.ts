/** The portal on 127.0.0.1 over a new state, with a real provider, and the workflow in this process. */
import { join } from 'node:path';
import { afterAll, afterEach, expect } from 'vitest';
import { execute } from '../../../cli/local/execute.ts';
import { readWorkflow } from '../../../cli/local/workflow.ts';
import { openStore } from '../../../functions/lib/store.ts';
import { listen } from '../../../portal/listen.ts';
import { openIdSignIn } from '../../../portal/sign-in/openid.ts';
import { scratchFolder } from '../../support/cli.ts';
import { callHandler } from '../../support/pipeline.ts';
import { signIn } from './actions.ts';
import { CLIENT, startProvider } from './provider.ts';
import { STAFF } from './university.ts';
import { Visitor } from './visitor.ts';

const faults = [];
const stops = [];
afterEach(() => expect(faults.splice(0)).toEqual([]));
afterAll(() => Promise.all(stops.map((stop) => stop())));

/** The handlers find their state through the environment, so only the portal started last can run. */
export async function startPortal() {
  const folder = scratchFolder();
  Object.assign(process.env, {
    POWERTOOLS_SERVICE_NAME: 'Lectern',
    LECTERN_DROPS: join(folder, 'drops'),
    LECTERN_ARTIFACTS: join(folder, 'artifacts'),
    LECTERN_TABLE: join(folder, 'table.sqlite'),
  });
  const [store, provider] = await Promise.all([openStore(), startProvider()]);
  const engine = { definition: readWorkflow().definition, invoke: callHandler, workers: 1 };
  const [started, refusals, staff] = [[], [], structuredClone(STAFF)];
  let runs = Promise.resolve();
  const { origin, close } = await listen(0, {
    store,
    staff,
    programmes: [],
    signIn: openIdSignIn({
      issuer: provider.issuer,
      clientId: CLIENT.clientId,
      clientSecret: async () => CLIENT.secret,
      onRefusal: (cause) => refusals.push(cause),
    }),
    async start(request) {
      started.push(request);
      runs = runs.then(() => execute(engine, request, () => {}));
    },
    async announce() {},
    onFault: (error) => faults.push(error),
  });
  provider.register(origin);
  stops.push(close, provider.stop);
  const visitor = () => new Visitor(origin);
  return {
    origin,
    folder,
    store,
    provider,
    staff,
    started,
    refusals,
    visitor,
    as: (email) => signIn(visitor(), email),
  };
}
