import type { HandlerName } from '../functions/lib/catalogue.ts';
import { INCOMING, INTAKE, RECEIPTS, RUNS, WORK } from '../shared/store/keys.ts';
import { PROGRAMMES, RUN_RECORDS, SCORES } from '../shared/store/partitions.ts';
import type { Access } from './access.ts';

/** Lambda's limit. */
const LONGEST = 900;
const ONE_VCPU = 1769;
/** The most that a new account may ask for. */
const LARGE = 3008;
const SMALL = 1024;

const RECEIPTING = { GetObject: [INCOMING], PutObject: [RECEIPTS] };
const WITHIN_RUN = { GetObject: [RUNS], PutObject: [RUNS] };
const BOOKKEEPING = { GetItem: [PROGRAMMES, RUN_RECORDS], PutItem: [PROGRAMMES, RUN_RECORDS] };

/** What each handler gets: memory, time, and the only data that it may touch. */
export const HANDLER_RESOURCES: Record<HandlerName, Access & { memoryMb: number; seconds: number }> = {
  start: { memoryMb: SMALL, seconds: 30, drops: RECEIPTING },
  normalize: {
    memoryMb: LARGE,
    seconds: LONGEST,
    drops: RECEIPTING,
    artifacts: { GetObject: [INTAKE, RUNS, WORK], PutObject: [INTAKE, RUNS] },
    table: BOOKKEEPING,
  },
  'analyze-factors': { memoryMb: ONE_VCPU, seconds: 300, artifacts: WITHIN_RUN },
  'plan-trials': { memoryMb: ONE_VCPU, seconds: 300, artifacts: { GetObject: [RUNS], PutObject: [WORK] } },
  'run-trials': { memoryMb: ONE_VCPU, seconds: LONGEST, artifacts: { GetObject: [WORK], PutObject: [WORK] } },
  'select-model': { memoryMb: LARGE, seconds: LONGEST, artifacts: { GetObject: [RUNS, WORK], PutObject: [RUNS] } },
  score: { memoryMb: ONE_VCPU, seconds: 300, artifacts: WITHIN_RUN, table: { BatchWriteItem: [SCORES] } },
  report: {
    memoryMb: LARGE,
    seconds: LONGEST,
    artifacts: WITHIN_RUN,
    table: { GetItem: [PROGRAMMES], Query: [SCORES] },
  },
  publish: { memoryMb: SMALL, seconds: 120, drops: RECEIPTING, artifacts: WITHIN_RUN, table: BOOKKEEPING },
  'record-failure': {
    memoryMb: SMALL,
    seconds: 120,
    drops: RECEIPTING,
    artifacts: WITHIN_RUN,
    table: { ...BOOKKEEPING, PutItem: [RUN_RECORDS] },
  },
};
