export type DecimalMark = 'point' | 'comma';

/** A cell's value if the decimal mark is a point, and if it is a comma. NaN where that mark cannot be meant. */
export interface ParsedNumber {
  point: number;
  comma: number;
  percent: boolean;
}

const PLAIN = /^-?\d{1,14}(\.(\d\d?|\d{4,}))?$/;
const WITH_POINT = /^[-+]?(\d+|[1-9]\d{0,2}([, '’]\d{3})+)?(\.\d*)?(e[-+]?\d+)?$/i;
const NO_ANSWER =
  /^(|[-–—−.?*/]+|n\.?\/?a\.?|nan|null|nil|none|missing|#n\/a|#div\/0!|not applicable|does not apply|no (answer|response|opinion)|(i )?don['’]t know|无|不适用)$/i;
/** Larger numbers are ids or slips, and their squares would swamp any model. */
const LARGEST = 1e15;

function withPoint(text: string): number {
  const value = WITH_POINT.test(text) && /\d/.test(text) ? Number(text.replace(/[, '’]/g, '')) : Number.NaN;
  return Math.abs(value) < LARGEST ? value + 0 : Number.NaN;
}

/** `text` is tidy. Undefined when it is no number. */
export function parseNumber(text: string): ParsedNumber | undefined {
  if (PLAIN.test(text)) {
    const point = Number(text) + 0;
    return { point, comma: text.includes('.') ? Number.NaN : point, percent: false };
  }
  const plain = text.normalize('NFKC').replace(/^'/, '').replace(/^[−–]/, '-');
  const digits = plain.replace(/ ?%$/, '');
  const point = withPoint(digits);
  const comma = withPoint(digits.replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.')));
  return Number.isNaN(point) && Number.isNaN(comma) ? undefined : { point, comma, percent: digits !== plain };
}

/** The one decimal mark that these figures show, if they show exactly one. */
export function decimalMarkOf(figures: readonly (ParsedNumber | undefined)[]): DecimalMark | 'both' | undefined {
  const point = figures.some((figure) => figure && Number.isNaN(figure.comma));
  const comma = figures.some((figure) => figure && Number.isNaN(figure.point));
  if (point === comma) return point ? 'both' : undefined;
  return point ? 'point' : 'comma';
}

/** NaN when the figure reads two ways, as 1,234 does, and no mark is known. */
export function numberWithMark({ point, comma }: ParsedNumber, mark: DecimalMark | undefined): number {
  if (Number.isNaN(comma) || point === comma) return point;
  if (Number.isNaN(point)) return comma;
  return mark ? { point, comma }[mark] : Number.NaN;
}

export function meansNoAnswer(text: string): boolean {
  return NO_ANSWER.test(text);
}

/** A count has no decimals, so 1,204 and 1.204 both mean thousands. */
export function wholeReading({ point, comma }: ParsedNumber): number {
  return Number.isInteger(comma) ? comma : point;
}
