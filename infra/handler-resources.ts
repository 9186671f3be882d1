import type { HandlerName } from '../functions/lib/catalogue.ts';
import { INCOMING, INTAKE, RECEIPTS, RUNS, WORK } from '../shared/store/keys.ts';
import { PROGRAMMES, RUN_RECORDS, SCORES } from '../shared/store/partitions.ts';
import { STANDINGS } from '../shared/store/standing/partition.ts';
import type { Access } from './access.ts';

/** Lambda's limit. */
const LONGEST = 900;
const ONE_VCPU = 1769;
/** The most that a new account may ask for. */
const LARGE = 3008;
const SMALL = 1024;

const WRITE_RECEIPTS = { GetObject: [INCOMING], PutObject: [RECEIPTS] };
const RUN_ARTIFACTS = { GetObject: [RUNS], PutObject: [RUNS] };
const RUN_STATE = { GetItem: [PROGRAMMES, RUN_RECORDS], PutItem: [PROGRAMMES, RUN_RECORDS] };

/** What each handler gets: memory, time, and the only data that it may touch. */
export const HANDLER_RESOURCES: Record<HandlerName, Access & { memoryMb: number; seconds: number }> = {
  start: { memoryMb: SMALL, seconds: 30, drops: WRITE_RECEIPTS },
  normalize: {
    memoryMb: LARGE,
    seconds: LONGEST,
    drops: WRITE_RECEIPTS,
    artifacts: { GetObject: [INTAKE, RUNS, WORK], PutObject: [INTAKE, RUNS] },
    table: RUN_STATE,
  },
  'analyze-factors': { memoryMb: ONE_VCPU, seconds: 300, artifacts: RUN_ARTIFACTS },
  'plan-trials': { memoryMb: ONE_VCPU, seconds: 300, artifacts: { GetObject: [RUNS], PutObject: [WORK] } },
  'run-trials': { memoryMb: ONE_VCPU, seconds: LONGEST, artifacts: { GetObject: [WORK], PutObject: [WORK] } },
  'select-model': { memoryMb: LARGE, seconds: LONGEST, artifacts: { GetObject: [RUNS, WORK], PutObject: [RUNS] } },
  score: { memoryMb: ONE_VCPU, seconds: 300, artifacts: RUN_ARTIFACTS, table: { BatchWriteItem: [SCORES] } },
  standing: {
    memoryMb: LARGE,
    seconds: LONGEST,
    artifacts: RUN_ARTIFACTS,
    table: { GetItem: [PROGRAMMES], BatchWriteItem: [STANDINGS] },
  },
  report: {
    memoryMb: LARGE,
    seconds: LONGEST,
    artifacts: RUN_ARTIFACTS,
    table: { GetItem: [PROGRAMMES], Query: [SCORES] },
  },
  publish: { memoryMb: SMALL, seconds: 120, drops: WRITE_RECEIPTS, artifacts: RUN_ARTIFACTS, table: RUN_STATE },
  'record-failure': {
    memoryMb: SMALL,
    seconds: 120,
    drops: WRITE_RECEIPTS,
    artifacts: RUN_ARTIFACTS,
    table: { ...RUN_STATE, PutItem: [RUN_RECORDS] },
  },
};
