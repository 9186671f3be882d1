import type { Cell } from '../tables/cells.ts';
import { type Column, countCells } from '../tables/column.ts';
import { numberWithMark } from '../vocabulary/numbers.ts';
import { ID, LIKELY_ROLE, PRIVATE, reasonAgainst, SYSTEM, USUAL_HEADERS } from '../vocabulary/usual-headers.ts';

/** With so few distinct texts, a column is a list of choices and not free text. */
const MOST_CHOICES = 9;
/** Fewer numbers than this can run on without a gap by chance. */
const SHORTEST_RUN = 12;
/** "4.5 points", "4/5", "$12": meant as numbers, so they must not be passed over as text. */
const NUMBER_WITH_MORE =
  /^[$€£¥]?\s?[\d.,]+(\s?\/\s?[\d.,]+%?|\s?\([\d.,]+%?\)|\s\p{L}{1,8}\.?|分)$|^[$€£¥]\s?[\d.,]+$/u;
const ROLE_HEADERS = (['section', 'term', 'department', 'responses', 'enrolled', 'rating'] as const).flatMap(
  (role) => USUAL_HEADERS[role],
);

/** A column of answers such as 4.25 is a question, even if it is headed "Quality of code" or "Helpful comments". */
function holdsAverages(cells: Cell[]): boolean {
  const values = cells.flatMap((cell) =>
    cell ? [cell.number ? numberWithMark(cell.number, 'point') : Number.NaN] : [],
  );
  return values.every((value) => value >= 0 && value <= 10) && values.some((value) => !Number.isInteger(value));
}

function whyNotMeasures(texts: string[], rows: number): string | undefined {
  if (!texts.every((text) => /^\d+(\.0+)?$/.test(text))) return undefined;
  const numbers = texts.map(Number);
  const low = numbers.reduce((a, b) => Math.min(a, b));
  const high = numbers.reduce((a, b) => Math.max(a, b));
  if (low >= 1900 && high <= 2100) return 'its values look like years';
  if (rows >= SHORTEST_RUN && texts.length === rows && high - low === rows - 1 && low <= 2) return 'a running number';
  const isRound = 2 * numbers.filter((number) => number % 100 === 0).length > numbers.length;
  const isCode = low >= 10_000 && String(low).length === String(high).length && !isRound;
  return isCode || texts.some((text) => /^0\d\d/.test(text)) ? 'its values look like ids or dates' : undefined;
}

/**
 * Why a column that the programme does not list is no indicator. A column with a quarter numbers or half
 * answer words counts as one, so that stray text in it is reported as an error.
 */
export function whyNoIndicator(column: Column, cells: Cell[], rows: number): string | undefined {
  if (column.distributions) return undefined;
  const answered = countCells(column, (_, code) => cells[code] !== null);
  const words = countCells(column, (_, code) => cells[code]?.word !== undefined);

  const against = ROLE_HEADERS.includes(column.key) ? 'another column has its role' : reasonAgainst(column.name);
  const isWorded = 2 * words > answered && column.key !== '' && against !== PRIVATE;
  const isAveraged =
    (against === ID || against === PRIVATE || against === SYSTEM || against?.startsWith(LIKELY_ROLE)) &&
    holdsAverages(cells);
  if (against && !isWorded && !isAveraged) return against;
  if (answered === 0) return 'empty';
  const numbers = countCells(
    column,
    (text, code) => Boolean(cells[code]?.number) || NUMBER_WITH_MORE.test(text.trim()),
  );
  const texts = column.texts.filter((_, code) => cells[code] !== null).map((text) => text.trim());
  const isChoice = texts.length <= MOST_CHOICES && cells.filter((cell) => cell?.word).length >= 2;
  if (4 * numbers + 2 * words < answered && !isChoice) return 'text';
  return whyNotMeasures(texts, rows);
}
