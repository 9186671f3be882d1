import * as z from 'zod';
import { nameKey } from '../../domain/common/names.ts';

// Every scalar arrives as the text that was typed, so that a term 2026.10 or a column 007 keeps its spelling.

export const text = z.string().trim().min(1, 'must not be empty');

export function toNumber(typed: string): number {
  const fraction = /^([\d.]+)\s*\/\s*([\d.]+)$/.exec(typed);
  if (fraction) return Number(fraction[1]) / Number(fraction[2]);
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(typed) ? Number(typed) : Number.NaN;
}

export const number = text
  .refine((typed) => !typed || Number.isFinite(toNumber(typed)), 'must be a number, such as 4, 0.5 or 1/3')
  .transform(toNumber);
export const between = (min: number, max: number) =>
  number.refine((value) => value >= min && value <= max, `must be from ${min} to ${max}`);
export const whole = (min: number, max: number) => between(min, max).refine(Number.isInteger, 'must be a whole number');
export const flag = z.stringbool({ error: 'must be true or false' });
export const choice = <const Word extends string>(...words: Word[]) =>
  text.toLowerCase().pipe(z.enum(words, `must be ${words.join(' or ')}`));

/** A single item may be written without the brackets. */
export const list = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(item));

export function distinct<Item>(nameOf: (item: Item) => string, keyOf = nameKey) {
  return (items: Item[], context: z.RefinementCtx) => {
    const keys = items.map((item) => keyOf(nameOf(item)));
    const at = keys.findIndex((key, i) => keys.indexOf(key) < i);
    if (at >= 0) context.addIssue({ code: 'custom', path: [at], message: `names "${nameOf(items[at])}" twice` });
  };
}

export const lowerCase = (word: string) => word.toLowerCase();
export const names = list(text).superRefine(distinct(String));
export const words = list(text)
  .superRefine(distinct(String, lowerCase))
  .refine((items) => items.length >= 2, 'needs two words or more in a list, worst first');

export const scale = z
  .preprocess(
    (value) => {
      const ends =
        typeof value === 'string' ? /^(-?[\d.]+?)\s*(?:-|–|to|\.\.)\s*(-?[\d.]+)$/.exec(value)?.slice(1) : value;
      return Array.isArray(ends) && ends.length === 2 ? { min: ends[0], max: ends[1] } : (ends ?? value);
    },
    z.strictObject({ min: number, max: number }),
  )
  .refine(({ min, max }) => min < max, 'must have its min below its max');

export function succeeds(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}
