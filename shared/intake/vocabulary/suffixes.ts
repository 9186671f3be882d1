/** Numbers that are followed by something else, such as "4.5 / 5", "4.50 / 90.00" or "4.5 (0.6)". */
import { tidy } from '../../domain/common/names.ts';
import { type ParsedNumber, parseNumber } from './numbers.ts';

const NUMBER = '\\d+(?:[.,]\\d+)?';
const SUFFIXED = new RegExp(
  `^(${NUMBER}) ?(?:(?:/|out of) ?(${NUMBER}) ?%?|(\\((?:(?:n|sd) ?= ?)?${NUMBER} ?%?\\)|(?:±|\\+/-) ?${NUMBER})|(pts?\\.?|points?|stars?|marks?|分))$`,
  'i',
);
const SURVEY_TOPS = [4, 5, 6, 7, 10];

const asNumber = (digits: string) => Number(digits.replace(',', '.'));

export function leadingNumber(text: string): ParsedNumber | undefined {
  return parseNumber(SUFFIXED.exec(tidy(text))?.[1] ?? '');
}

/**
 * Whether every text is a number with the same kind of suffix, which leaves no doubt that the first number is the
 * value. After a slash that is one maximum for all, or each value again in percent. "12/30" beside "9/14" is neither.
 */
export function haveOneSuffix(texts: readonly string[]): boolean {
  if (texts.length === 0 || !texts.every((text) => SUFFIXED.test(tidy(text)))) return false;
  const parts = texts.map((text) => SUFFIXED.exec(tidy(text)) ?? []);
  if (parts.every(([, , , aside]) => aside) || parts.every(([, , , , unit]) => unit)) return true;
  if (!parts.every(([, , second]) => second)) return false;
  const pairs = parts.map(([, first = '', second]) => [asNumber(first), asNumber(second)]);
  return (
    pairs.every(([value, most]) => most === pairs[0][1] && value <= most) ||
    SURVEY_TOPS.some((top) => pairs.every(([value, percent]) => Math.abs((100 * value) / top - percent) <= 1.5))
  );
}
