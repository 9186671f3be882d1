import * as z from 'zod';
import { nameKey } from '../../domain/names.ts';
import { DEFAULT_PROGRAMME, type TreeNode } from '../../domain/programme.ts';

// Every scalar arrives as the text that was typed, so that a term 2026.10 or a column 007 keeps its spelling.

const text = z.string().trim().min(1, 'must not be empty');

function toNumber(typed: string): number {
  const fraction = /^([\d.]+)\s*\/\s*([\d.]+)$/.exec(typed);
  if (fraction) return Number(fraction[1]) / Number(fraction[2]);
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(typed) ? Number(typed) : Number.NaN;
}

const number = text
  .refine((typed) => !typed || Number.isFinite(toNumber(typed)), 'must be a number, such as 4, 0.5 or 1/3')
  .transform(toNumber);
const between = (min: number, max: number) =>
  number.refine((value) => value >= min && value <= max, `must be from ${min} to ${max}`);
const whole = (min: number, max: number) => between(min, max).refine(Number.isInteger, 'must be a whole number');
const flag = z.stringbool({ error: 'must be true or false' });
const choice = <const Word extends string>(...words: Word[]) =>
  text.toLowerCase().pipe(z.enum(words, `must be ${words.join(' or ')}`));

/** A single item may be written without the brackets. */
const list = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(item));

function distinct<Item>(nameOf: (item: Item) => string, keyOf = nameKey) {
  return (items: Item[], context: z.RefinementCtx) => {
    const keys = items.map((item) => keyOf(nameOf(item)));
    const at = keys.findIndex((key, i) => keys.indexOf(key) < i);
    if (at >= 0) context.addIssue({ code: 'custom', path: [at], message: `names "${nameOf(items[at])}" twice` });
  };
}

const lowerCase = (word: string) => word.toLowerCase();
const names = list(text).superRefine(distinct(String));
const words = list(text)
  .superRefine(distinct(String, lowerCase))
  .refine((items) => items.length >= 2, 'needs two words or more in a list, worst first');

const scale = z
  .preprocess(
    (value) => {
      const ends =
        typeof value === 'string' ? /^(-?[\d.]+?)\s*(?:-|–|to|\.\.)\s*(-?[\d.]+)$/.exec(value)?.slice(1) : value;
      return Array.isArray(ends) && ends.length === 2 ? { min: ends[0], max: ends[1] } : (ends ?? value);
    },
    z.strictObject({ min: number, max: number }),
  )
  .refine(({ min, max }) => min < max, 'must have its min below its max');

const columns = z
  .strictObject({
    teacher: text,
    section: text,
    course: text,
    term: text,
    department: text,
    responses: text,
    enrolled: text,
    rating: text,
    ratings: names,
    expert: text,
    question: text,
    value: text,
    indicators: names.refine((items) => items.length > 0, 'must name at least one column'),
    audit: names,
    ignore: names,
  })
  .partial()
  .superRefine((roles, context) => {
    const taken = new Map<string, string>();
    for (const [role, named] of Object.entries(roles)) {
      for (const name of [named].flat()) {
        const other = taken.get(nameKey(name));
        const auditsDepartment = role === 'audit' && other === 'department';
        if (other && other !== role && !auditsDepartment) {
          context.addIssue({
            code: 'custom',
            path: [role],
            message: `names "${name}", which is already under ${other}`,
          });
        }
        taken.set(nameKey(name), role);
      }
    }
    if (roles.rating && roles.ratings) {
      context.addIssue({ code: 'custom', path: ['ratings'], message: 'cannot stand beside rating; keep one of them' });
    }
  });

const bands = z
  .array(z.strictObject({ grade: text, from: between(0, 100) }))
  .superRefine(distinct((band) => band.grade, lowerCase))
  .transform((items) => items.toSorted((a, b) => b.from - a.from))
  .refine((items) => items.at(-1)?.from === 0, 'needs a lowest grade with "from: 0"')
  .refine((items) => new Set(items.map((band) => band.from)).size === items.length, 'starts two grades at one percent');

/** Saaty's scale, with room for 1/9 typed as 0.11. */
const ratio = number.refine((value) => value >= 0.11 && value <= 9, 'must be from 1/9 to 9');

/** One expert's list may be written without the outer list. */
const judgements = z.preprocess(
  (value) => (Array.isArray(value) && typeof value[0]?.[0] === 'string' ? [value] : value),
  z.array(z.array(z.tuple([text, text, ratio], 'must be [first, second, ratio]'))),
);

const node: z.ZodType<TreeNode> = z.lazy(() =>
  z.preprocess(
    (value) => (typeof value === 'string' ? { name: value } : value),
    z
      .strictObject({
        name: text,
        children: z.array(node).min(1, 'must not be empty').optional(),
        weight: number.refine((value) => value > 0, 'must be above 0').optional(),
        judgements: judgements.optional(),
        reverse: flag.optional(),
        best: number.optional(),
      })
      .refine(({ reverse, best }) => !reverse || best === undefined, 'cannot have both reverse and best'),
  ),
);

function succeeds(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}

const timeZone = text.refine(
  (zone) => /^[a-z]/i.test(zone) && succeeds(() => new Intl.DateTimeFormat('en', { timeZone: zone })),
  'must be an IANA time zone, such as Europe/Zurich',
);

const localTime = text
  .transform((typed) => typed.replace(' ', 'T').replace(/(T\d\d:\d\d):00$/, '$1'))
  .pipe(
    z.iso.datetime({ local: true, precision: -1, error: 'must be a local date and time, such as 2027-01-31T18:00' }),
  )
  .refine((time) => !time.endsWith('Z'), 'must be local time, without the Z');

const calendar = z.strictObject({
  timeZone,
  terms: z.array(z.strictObject({ term: text, closes: localTime })).superRefine(distinct(({ term }) => term, String)),
});

const { factors, search } = DEFAULT_PROGRAMME;
const gridValue = text.transform((typed) => (Number.isFinite(toNumber(typed)) ? toNumber(typed) : typed));

export const programmeSchema = z.strictObject({
  name: text
    .regex(/^[a-z0-9][a-z0-9_-]{0,39}$/i, 'must be up to 40 letters, digits, - or _, starting with a letter or digit')
    .default(DEFAULT_PROGRAMME.name),
  seed: whole(0, 2 ** 32 - 1).default(DEFAULT_PROGRAMME.seed),
  columns: columns.default({}),
  scale: scale.optional(),
  ratingScale: scale.optional(),
  scales: z.record(text, scale).optional(),
  bands: bands.default(DEFAULT_PROGRAMME.bands),
  grades: words.optional(),
  likert: z
    .preprocess((value) => (Array.isArray(value) && typeof value[0] === 'string' ? [value] : value), z.array(words))
    .optional(),
  notApplicable: list(text).optional(),
  decimal: choice('point', 'comma').optional(),
  encoding: text
    .refine((label) => succeeds(() => new TextDecoder(label)), 'must name an encoding, such as windows-1252 or gbk')
    .optional(),
  minResponses: whole(0, 1_000_000).default(DEFAULT_PROGRAMME.minResponses),
  factors: z
    .strictObject({
      loading: between(0, 1).default(factors.loading),
      communality: between(0, 1).default(factors.communality),
      keep: names.default([]),
      drop: names.default([]),
    })
    .refine(({ keep, drop }) => !keep.some((name) => drop.includes(name)), 'both keeps and drops one indicator')
    .default(factors),
  search: z
    .strictObject({
      effort: choice('standard', 'paper').default(search.effort),
      models: names.refine((items) => items.length > 0, 'must name at least one family').optional(),
      grid: z.record(text, z.record(text, list(gridValue))).optional(),
      prefer: choice('best', 'simplest').default(search.prefer),
      readable: flag.default(search.readable),
      monotone: flag.default(search.monotone),
    })
    .default(search),
  tree: node.optional(),
  calendar: calendar.optional(),
});
