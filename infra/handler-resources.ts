import type { HandlerName } from '../functions/lib/catalogue.ts';
import { COMMENT_REVIEWS } from '../shared/store/comments/partition.ts';
import { FILES, INCOMING, INTAKE, RECEIPTS, RUNS, WORK } from '../shared/store/keys.ts';
import { LOG, PROGRAMMES, RUN_RECORDS, SCORES } from '../shared/store/partitions.ts';
import { APPEALS, REPLIES } from '../shared/store/portal/keys.ts';
import { STANDINGS } from '../shared/store/standing/partition.ts';
import type { Access } from './access.ts';
import { PORTAL_ACCESS } from './portal-access.ts';

/** Lambda's limit. */
const LONGEST = 900;
const ONE_VCPU = 1769;
/** For steps that hold a whole term, and so can use all the memory that the stack's setting allows. */
const LARGE = Number.POSITIVE_INFINITY;
const SMALL = 1024;

const WRITE_RECEIPTS = { GetObject: [INCOMING], PutObject: [RECEIPTS] };
const RUN_ARTIFACTS = { GetObject: [RUNS], PutObject: [RUNS] };
const RUN_AND_WORK = { GetObject: [RUNS, WORK], PutObject: [RUNS] };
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
  backlog: { usefulMb: SMALL, seconds: 120, table: { Query: [PROGRAMMES, LOG, APPEALS] } },
  // API Gateway waits 30 seconds.
  portal: { usefulMb: ONE_VCPU, seconds: 29, readsProgrammes: true, ...PORTAL_ACCESS },
  normalize: {
    usefulMb: LARGE,
    seconds: LONGEST,
    readsProgrammes: true,
    drops: { GetObject: [INCOMING, FILES], PutObject: [RECEIPTS, FILES], DeleteObjectVersion: [INCOMING] },
    artifacts: { GetObject: [INTAKE, RUNS, WORK], PutObject: [INTAKE, RUNS, WORK] },
    // It lists runs and writes scores only to migrate a programme of format 1.
    table: { ...RUN_STATE, Query: [LOG, RUN_RECORDS], BatchWriteItem: [LOG, SCORES] },
  },
  'analyze-factors': { usefulMb: LARGE, seconds: LONGEST, artifacts: RUN_AND_WORK },
  'plan-trials': { usefulMb: LARGE, seconds: LONGEST, artifacts: { GetObject: [RUNS, WORK], PutObject: [WORK] } },
  'run-trials': { usefulMb: ONE_VCPU, seconds: LONGEST, artifacts: { GetObject: [WORK], PutObject: [WORK] } },
  'select-model': {
    usefulMb: LARGE,
    seconds: LONGEST,
    artifacts: { GetObject: [RUNS, WORK], PutObject: [RUNS, WORK] },
  },
  score: { usefulMb: ONE_VCPU, seconds: 300, artifacts: RUN_AND_WORK, table: { BatchWriteItem: [SCORES] } },
  standing: {
    usefulMb: LARGE,
    seconds: LONGEST,
    artifacts: RUN_ARTIFACTS,
    table: { GetItem: [PROGRAMMES], BatchWriteItem: [STANDINGS] },
  },
  report: {
    usefulMb: LARGE,
    seconds: LONGEST,
    artifacts: RUN_AND_WORK,
    table: { Query: [STANDINGS] },
  },
  pages: {
    usefulMb: ONE_VCPU,
    seconds: LONGEST,
    artifacts: { GetObject: [RUNS, INTAKE], PutObject: [RUNS] },
    table: { GetItem: [PROGRAMMES, STANDINGS], Query: [SCORES, STANDINGS, REPLIES, COMMENT_REVIEWS] },
  },
  publish: {
    usefulMb: SMALL,
    seconds: 120,
    drops: WRITE_RECEIPTS,
    artifacts: RUN_ARTIFACTS,
    table: { ...RUN_STATE, Query: [LOG] },
  },
  'record-failure': {
    usefulMb: SMALL,
    seconds: 120,
    drops: WRITE_RECEIPTS,
    artifacts: RUN_ARTIFACTS,
    table: { ...RUN_STATE, PutItem: [RUN_RECORDS] },
  },
};
