/** What a column seems to hold, before it has a role. */
import { filled, isNumeric } from '../files/find-header.ts';
import type { Column } from '../tables/column.ts';
import { isAnswerWord, wordKey } from '../vocabulary/answer-words.ts';
import { meansNoAnswer } from '../vocabulary/numbers.ts';

/** The column's distinct texts, but for blanks and N/A. */
export const given = ({ texts }: Column): string[] => filled(texts).filter((text) => !meansNoAnswer(text));

export const holdsCounts = (column: Column): boolean =>
  given(column).every((text) => /^\d+([, ]\d{3})*(\.0+)?$/.test(text));

export const holdsMeans = (column: Column): boolean => given(column).some((text) => /^\d[.,]\d*[1-9]\d*$/.test(text));

export function holdsLabels(column: Column): boolean {
  const isLabel = (text: string) => !isNumeric(text) && !isAnswerWord(wordKey(text), []) && /\p{L}/u.test(text);
  return 2 * given(column).filter(isLabel).length > given(column).length;
}
