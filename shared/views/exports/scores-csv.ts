import type { Score } from '../../domain/score.ts';
import { exportCsv } from './csv.ts';
import { scoreTable } from './score-table.ts';

export function scoresCsv(scores: readonly Score[]): string {
  return exportCsv(scoreTable(scores));
}
