import writeExcelFile from 'write-excel-file/node';
import type { Score } from '../../domain/score.ts';
import { scoreTable } from './score-table.ts';

const COLUMN_WIDTH = 14;

/** Text goes into cells typed as text, so ids keep their leading zeros and nothing becomes a formula. */
export async function scoresXlsx(scores: readonly Score[]): Promise<Uint8Array> {
  const [headers, ...rows] = scoreTable(scores);
  const sheet = [headers.map((header) => ({ value: String(header), fontWeight: 'bold' as const })), ...rows];
  return writeExcelFile(sheet, {
    sheet: 'scores',
    stickyRowsCount: 1,
    columns: headers.map(() => ({ width: COLUMN_WIDTH })),
  }).toBuffer();
}
