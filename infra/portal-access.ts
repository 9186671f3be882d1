import { COMMENT_REVIEWS } from '../shared/store/comments/partition.ts';
import { FILES, INCOMING, INTAKE, RUNS, WORK } from '../shared/store/keys.ts';
import { LOG, PROGRAMMES, RUN_RECORDS, SCORES } from '../shared/store/partitions.ts';
import {
  ACCESS_RECORD,
  APPEALS,
  DOWNLOADS,
  REPLIES,
  SESSIONS,
  SUBMITTED_FORMS,
  UPLOADS,
} from '../shared/store/portal/keys.ts';
import { STANDINGS } from '../shared/store/standing/partition.ts';
import type { Access } from './access.ts';

/** The only data that the portal may touch. It cannot write a score or a model, or delete from the access record. */
export const PORTAL_ACCESS: Access = {
  drops: { GetObject: [UPLOADS, FILES], PutObject: [UPLOADS, INCOMING], DeleteObjectVersion: [UPLOADS] },
  artifacts: { GetObject: [RUNS, INTAKE, DOWNLOADS], PutObject: [WORK, DOWNLOADS] },
  table: {
    GetItem: [PROGRAMMES, RUN_RECORDS, STANDINGS, SESSIONS, SUBMITTED_FORMS],
    Query: [
      PROGRAMMES,
      LOG,
      SCORES,
      RUN_RECORDS,
      STANDINGS,
      COMMENT_REVIEWS,
      REPLIES,
      APPEALS,
      SESSIONS,
      ACCESS_RECORD,
    ],
    PutItem: [PROGRAMMES, REPLIES, APPEALS, SESSIONS, SUBMITTED_FORMS, ACCESS_RECORD],
    BatchWriteItem: [LOG, COMMENT_REVIEWS, REPLIES, SESSIONS, SUBMITTED_FORMS],
  },
};
