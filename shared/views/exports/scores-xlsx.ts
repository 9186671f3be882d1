import type { Score } from '../../domain/score.ts';
import { scoreTable } from './score-table.ts';
import { exportXlsx } from './xlsx.ts';

export function scoresXlsx(scores: readonly Score[]): Uint8Array {
  return exportXlsx('scores', scoreTable(scores));
}
