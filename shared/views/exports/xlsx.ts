import { writeWorkbook } from '../../intake/write/xlsx.ts';
import type { ExportTable } from './table.ts';

/** A workbook with the table on one sheet of this name. */
export function exportXlsx(name: string, table: ExportTable): Uint8Array {
  return writeWorkbook([{ name, hasHeader: true, rows: table }]);
}
