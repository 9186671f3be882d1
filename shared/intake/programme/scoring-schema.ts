import * as z from 'zod';
import { DEFAULT_SCORING, PAPER_BANDS, type TreeNode } from '../../domain/programme/scoring.ts';
import { between, choice, distinct, flag, list, lowerCase, names, number, text, toNumber, whole } from './fields.ts';

const ownBands = z
  .array(z.strictObject({ grade: text, from: between(0, 100) }), 'must be papers, or a list of { grade, from }')
  .superRefine(distinct((band) => band.grade, lowerCase))
  .transform((items) => items.toSorted((a, b) => b.from - a.from))
  .refine((items) => items.at(-1)?.from === 0, 'needs a lowest grade with "from: 0"')
  .refine((items) => new Set(items.map((band) => band.from)).size === items.length, 'starts two grades at one percent');

const paperBands = PAPER_BANDS.map(({ grade, from }) => ({ grade, from: String(from) }));
const bands = z.preprocess(
  (value) => (typeof value === 'string' && /^papers?$/i.test(value.trim()) ? paperBands : value),
  ownBands,
);

/** A share, written as 0.2 or as 20%. */
const share = text
  .transform((typed) => (typed.endsWith('%') ? toNumber(typed.slice(0, -1).trim()) / 100 : toNumber(typed)))
  .refine((value) => value >= 0 && value <= 1, 'must be a share from 0 to 1, or a percentage such as 20%');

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

const { factors, search } = DEFAULT_SCORING;
const gridValue = text.transform((typed) => (Number.isFinite(toNumber(typed)) ? toNumber(typed) : typed));

export const scoringKeys = {
  seed: whole(0, 2 ** 32 - 1).default(DEFAULT_SCORING.seed),
  method: choice('fce').optional(),
  ratedBy: choice('panel', 'students').optional(),
  minResponseRate: share.optional(),
  bands: bands.default(DEFAULT_SCORING.bands),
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
      monotone: flag.optional(),
    })
    .default(search),
  tree: node.optional(),
};
