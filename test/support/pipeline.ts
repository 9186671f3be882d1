import { join } from 'node:path';
import { afterEach, vi } from 'vitest';
import { execute } from '../../cli/local/execute.ts';
import { readWorkflow } from '../../cli/local/workflow.ts';
import { openStore } from '../../functions/lib/store.ts';
import { listScores } from '../../shared/app/queries/scores.ts';
import { programmeStatus } from '../../shared/app/queries/status.ts';
import { teacherRecord } from '../../shared/app/queries/terms.ts';
import { runId } from '../../shared/domain/run/run.ts';
import { dropKey, receiptKey } from '../../shared/store/keys.ts';
import { readProgrammeState } from '../../shared/store/programme-state.ts';
import { listRuns, readRun } from '../../shared/store/run-records.ts';
import { scratchFolder } from './cli.ts';
import { startTable } from './dynamodb.ts';

const { definition } = readWorkflow();
const context = { functionName: 'test', awsRequestId: 'test', getRemainingTimeInMillis: () => 900_000 };

/** What the handlers have written to their logs in this test, parsed. */
export const logLines = [];
for (const stream of [process.stdout, process.stderr]) {
  const write = stream.write.bind(stream);
  stream.write = (chunk, ...rest) =>
    /^\{"(level|_aws)"/.test(chunk) ? logLines.push(JSON.parse(chunk)) > 0 : write(chunk, ...rest);
}

let server;
let programmes = 0;
afterEach(() => {
  vi.restoreAllMocks();
  logLines.length = 0;
});

export async function callHandler(name, event) {
  const { handler } = await import(`../../functions/${name}.ts`);
  return handler(structuredClone(event), context);
}

/**
 * The synthesized workflow over the handlers' sources, in this process, where a test can interfere with it. Its table
 * speaks DynamoDB's protocol, unless `local` asks for a laptop's.
 */
export async function pipeline({
  programme = `p${++programmes}`,
  buckets = {},
  local = false,
  folder = scratchFolder(),
} = {}) {
  if (!local) server ??= await startTable();
  Object.assign(process.env, local ? { LECTERN_TABLE: join(folder, 'table.sqlite') } : server.environment, {
    POWERTOOLS_SERVICE_NAME: 'Lectern',
    LECTERN_DROPS: buckets.drops ?? join(folder, 'drops'),
    LECTERN_ARTIFACTS: buckets.artifacts ?? join(folder, 'artifacts'),
  });
  const store = await openStore();
  const head = () => readProgrammeState(store.table, programme);
  const request = (fields) => ({ programme, run: runId(), drops: [], options: { models: ['linear'] }, ...fields });

  async function run(input, { invoke = callHandler, machine = definition } = {}) {
    await execute({ definition: machine, invoke, workers: 2 }, input, () => {});
    return readRun(store.table, input);
  }

  async function put(term, content, name = 'file.csv') {
    const key = dropKey(programme, term, name);
    await store.drops.put(key, content);
    return request({ drops: [key] });
  }

  return {
    programme,
    folder,
    store,
    definition,
    head,
    request,
    run,
    put,
    drop: async (term, content, name = 'file.csv') => run(await put(term, content, name)),
    close: (term) => run(request({ close: { term, by: 'tester' } })),
    scores: async (only = {}) => listScores(store, await head(), only),
    status: async () => programmeStatus(store, await head()),
    record: async (teacher) => teacherRecord(store, await head(), teacher),
    runs: () => listRuns(store.table, programme),
    receipt: async (term, name = 'file.csv') =>
      Buffer.from((await store.drops.get(receiptKey(dropKey(programme, term, name)))) ?? '').toString(),
  };
}

/** An `invoke` that stops before a step until `resume` is called. `reached` settles when it gets there. */
export function pausedAt(step) {
  const [reached, resumed] = [Promise.withResolvers(), Promise.withResolvers()];
  const invoke = async (name, event) => {
    if (name === step) {
      reached.resolve();
      await resumed.promise;
    }
    return callHandler(name, event);
  };
  return { invoke, reached: reached.promise, resume: resumed.resolve };
}
