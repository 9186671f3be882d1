/** Users' text must not steer the terminal, so control characters other than line breaks are shown escaped. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

type Cell = string | number | null | undefined;

function cellText(cell: Cell): string {
  if (typeof cell !== 'number') return cell?.replaceAll('\n', ' ') ?? '';
  return Number.isInteger(cell) ? String(cell) : cell.toFixed(3);
}

/** Below U+0300 there are no wide characters and no combining marks. */
const MAY_NOT_BE_NARROW = /[^ -\u02ff]/;

/** The columns that text takes in a terminal. The library takes 20 ms to load, which Latin text does not need. */
function widthOf(text: string): number {
  if (!MAY_NOT_BE_NARROW.test(text)) return text.length;
  return (require('string-width') as typeof import('string-width')).default(text);
}

/** Aligned columns, with numbers to the right. */
export function table(headers: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const lines = [headers, ...rows].map((row) => headers.map((_, j) => printable(cellText(row[j]))));
  const columns = headers.map((_, j) => {
    const widths = lines.map((line) => widthOf(line[j]));
    const widest = widths.reduce((a, b) => Math.max(a, b));
    const isNumeric = rows.some((row) => typeof row[j] === 'number');
    return lines.map((line, i) => {
      const padding = ' '.repeat(widest - widths[i]);
      return isNumeric ? padding + line[j] : line[j] + padding;
    });
  });
  const join = (i: number) => columns.map((cells) => cells[i]).join('  ');
  return lines.map((_, i) => join(i).trimEnd()).join('\n');
}
