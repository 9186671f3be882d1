import type { Score } from '../score.ts';
import { byRowKey, rowKey } from './differences.ts';

export type ScoreChange =
  | { change: 'added'; before: null; after: Score }
  | { change: 'changed'; before: Score; after: Score }
  | { change: 'withdrawn'; before: Score; after: null };

const RESULT_FIELDS = ['score', 'low', 'high', 'grade', 'status'] as const;

/** Both are scores of one term. */
export function changesBetween(earlier: Score[], later: Score[]): ScoreChange[] {
  const left = byRowKey(earlier);
  const changes = later.flatMap((after): ScoreChange[] => {
    const before = left.get(rowKey(after));
    left.delete(rowKey(after));
    if (!before) return [{ change: 'added', before: null, after }];
    return RESULT_FIELDS.every((field) => before[field] === after[field]) ? [] : [{ change: 'changed', before, after }];
  });
  return [
    ...changes,
    ...[...left.values()].map((before): ScoreChange => ({ change: 'withdrawn', before, after: null })),
  ];
}
