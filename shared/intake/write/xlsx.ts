import writeExcelFile, { type Feature, type Image } from 'write-excel-file/node';
import type { Cell } from './cell.ts';

const MAX_NAME_LENGTH = 31;
const COLUMN_WIDTH = 14;

export interface Worksheet {
  name?: string;
  hidden?: boolean;
  /** Whether the first row is a header, which is then bold and stays in view. */
  hasHeader?: boolean;
  rows: Cell[][];
}

/** Distinct names that Excel accepts. Other programs allow names that it does not, "History" among them. */
function sheetNames(sheets: readonly Worksheet[]): string[] {
  const taken = new Set(['history']);
  return sheets.map(({ name }) => {
    const wanted = (name || 'Sheet').replace(/[\\/?*[\]:]|^'|'$/g, '-');
    for (let copy = 0; ; copy++) {
      const suffix = copy === 0 ? '' : ` ${copy}`;
      const candidate = wanted.slice(0, MAX_NAME_LENGTH - suffix.length) + suffix;
      if (taken.has(candidate.toLowerCase())) continue;
      taken.add(candidate.toLowerCase());
      return candidate;
    }
  });
}

function hiddenSheets(sheets: readonly Worksheet[]): Feature<Image['content']> {
  const transformElementAttributes = <Attributes>(tag: string, attributes: Attributes, index = 0) =>
    tag === 'sheet' && sheets[index].hidden ? { ...attributes, state: 'hidden' } : attributes;
  return { files: { transform: { 'xl/workbook.xml': { transformElementAttributes } } } };
}

/** Text goes into cells typed as text, so ids keep their leading zeros and nothing becomes a formula. */
export function writeWorkbook(sheets: readonly Worksheet[]): Promise<Uint8Array> {
  const names = sheetNames(sheets);
  const contents = sheets.map(({ hasHeader, rows }, i) => {
    if (!hasHeader) return { sheet: names[i], data: rows };
    const header = rows[0].map((title) => ({ value: String(title), fontWeight: 'bold' as const }));
    const columns = header.map(() => ({ width: COLUMN_WIDTH }));
    return { sheet: names[i], data: [header, ...rows.slice(1)], stickyRowsCount: 1, columns };
  });
  return writeExcelFile(contents, { features: [hiddenSheets(sheets)] }).toBuffer();
}
