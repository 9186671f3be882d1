import type { HandlerName } from '../functions/lib/catalogue.ts';
import { COMMENT_REVIEWS } from '../shared/store/comments/partition.ts';
import { INCOMING, INTAKE, RECEIPTS, RUNS, WORK } from '../shared/store/keys.ts';
import { PROGRAMMES, RUN_RECORDS, SCORES } from '../shared/store/partitions.ts';
import { REPLIES } from '../shared/store/portal/keys.ts';
import { STANDINGS } from '../shared/store/standing/partition.ts';
import type { Access } from './access.ts';

/** Lambda's limit. */
const LONGEST = 900;
const ONE_VCPU = 1769;
/** For steps that hold a whole term, and so can use all the memory that the stack's setting allows. */
const LARGE = Number.POSITIVE_INFINITY;
const SMALL = 1024;

const WRITE_RECEIPTS = { GetObject: [INCOMING], PutObject: [RECEIPTS] };
const RUN_ARTIFACTS = { GetObject: [RUNS], PutObject: [RUNS] };
const RUN_STATE = { GetItem: [PROGRAMMES, RUN_RECORDS], PutItem: [PROGRAMMES, RUN_RECORDS] };

export interface HandlerResources extends Access {
  /** The memory beyond which the function gains nothing. */
  usefulMb: number;
  seconds: number;
  /** Whether the deployed programme files go into its code. */
  readsProgrammes?: boolean;
}

/** What each handler gets: memory, time, and the only data that it may touch. */
export const HANDLER_RESOURCES: Record<HandlerName, HandlerResources> = {
  start: { usefulMb: SMALL, seconds: 30, drops: WRITE_RECEIPTS },
  normalize: {
    usefulMb: LARGE,
    seconds: LONGEST,
    readsProgrammes: true,
    drops: WRITE_RECEIPTS,
    artifacts: { GetObject: [INTAKE, RUNS, WORK], PutObject: [INTAKE, RUNS] },
    table: RUN_STATE,
  },
  'analyze-factors': { usefulMb: ONE_VCPU, seconds: 300, artifacts: RUN_ARTIFACTS },
  'plan-trials': { usefulMb: ONE_VCPU, seconds: 300, artifacts: { GetObject: [RUNS], PutObject: [WORK] } },
  'run-trials': { usefulMb: ONE_VCPU, seconds: LONGEST, artifacts: { GetObject: [WORK], PutObject: [WORK] } },
  'select-model': { usefulMb: LARGE, seconds: LONGEST, artifacts: { GetObject: [RUNS, WORK], PutObject: [RUNS] } },
  score: { usefulMb: ONE_VCPU, seconds: 300, artifacts: RUN_ARTIFACTS, table: { BatchWriteItem: [SCORES] } },
  standing: {
    usefulMb: LARGE,
    seconds: LONGEST,
    artifacts: RUN_ARTIFACTS,
    table: { GetItem: [PROGRAMMES], BatchWriteItem: [STANDINGS] },
  },
  report: {
    usefulMb: LARGE,
    seconds: LONGEST,
    artifacts: RUN_ARTIFACTS,
    table: { GetItem: [PROGRAMMES], Query: [STANDINGS] },
  },
  pages: {
    usefulMb: LARGE,
    seconds: LONGEST,
    artifacts: { GetObject: [RUNS, INTAKE], PutObject: [RUNS] },
    table: { GetItem: [PROGRAMMES], Query: [STANDINGS, REPLIES, COMMENT_REVIEWS] },
  },
  publish: { usefulMb: SMALL, seconds: 120, drops: WRITE_RECEIPTS, artifacts: RUN_ARTIFACTS, table: RUN_STATE },
  'record-failure': {
    usefulMb: SMALL,
    seconds: 120,
    drops: WRITE_RECEIPTS,
    artifacts: RUN_ARTIFACTS,
    table: { ...RUN_STATE, PutItem: [RUN_RECORDS] },
  },
};
