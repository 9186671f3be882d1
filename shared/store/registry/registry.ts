/** Every kind that Lectern stores. Erasure walks these lists, and refuses a state that holds anything else. */
import { COMMENT_REVIEW } from '../comments/review-items.ts';
import { COMMENT_INDEX, COMMENTS } from '../comments/term-comments.ts';
import { PENDING_ERASURE } from '../erasure/pending-erasure.ts';
import type { ItemKind } from '../item-kind.ts';
import { LOG_ENTRY } from '../log-items.ts';
import { TERM_SUMMARY } from '../pages/term-summary.ts';
import { PORTAL_ITEMS } from '../portal/kinds.ts';
import { PROGRAMME_STATE } from '../programme-state.ts';
import { RUN_RECORD } from '../run-records.ts';
import type { ArtifactKind } from '../schemas/kind.ts';
import { MODEL, PLAN, TRIALS } from '../schemas/model.ts';
import { PROGRAMME } from '../schemas/programme.ts';
import {
  ANALYSIS,
  ANNOTATION,
  HISTORY,
  KEPT_SCORES,
  MANIFEST,
  OUT_OF_FOLD,
  RECEIPT_LIST,
  REPLACED_RUNS,
  SELECTION,
} from '../schemas/run.ts';
import { EVALUATIONS, HEADER, RATED, READING, RESULT, SCORES } from '../schemas/term.ts';
import { SCORE_ITEM } from '../score-items.ts';
import { STANDING_BASIS } from '../standing/standing-basis.ts';
import { STANDING } from '../standing/standing-items.ts';

export const ARTIFACT_KINDS: ArtifactKind<unknown>[] = [
  ...[PROGRAMME, READING],
  ...[MANIFEST, RECEIPT_LIST, ANALYSIS, SELECTION, MODEL, REPLACED_RUNS],
  ...[HEADER, EVALUATIONS, RATED, SCORES, RESULT, COMMENT_INDEX, COMMENTS, STANDING_BASIS, TERM_SUMMARY],
  ...[ANNOTATION, HISTORY, PLAN, TRIALS, OUT_OF_FOLD, KEPT_SCORES, PENDING_ERASURE],
];

export const ITEM_KINDS: ItemKind<object>[] = [
  ...[PROGRAMME_STATE, LOG_ENTRY, RUN_RECORD, SCORE_ITEM, STANDING, COMMENT_REVIEW],
  ...PORTAL_ITEMS,
];
