import * as z from 'zod';
import { choice, distinct, list, names, number, scale, text } from './fields.ts';
import { readingKeys } from './reading-schema.ts';

const period = { from: text.optional(), until: text.optional() };

const alias = z
  .preprocess(
    (value) => (typeof value === 'string' ? { header: value } : value),
    z.strictObject({ header: text, ...period }),
  )
  .transform((dated) => (dated.from || dated.until ? dated : dated.header));

/** A question may be given by its label alone. */
const question = z.preprocess(
  (value) => (typeof value === 'string' ? { label: value } : value),
  z
    .strictObject({
      label: text.optional(),
      aliases: list(alias).default([]),
      direction: choice('higher', 'lower', 'none').optional(),
      best: number.optional(),
      ...period,
    })
    .refine(({ direction, best }) => !direction || best === undefined, 'cannot have both direction and best'),
);

const source = z.strictObject({
  files: names.optional(),
  kind: choice('survey', 'indicators', 'ratings', 'roster').optional(),
  join: choice('teacher', 'section').optional(),
  columns: readingKeys.columns.unwrap().optional(),
  scale: scale.optional(),
});

const sections = names.refine((items) => items.length >= 2, 'needs two sections or more in each list');

export const sourceKeys = {
  questions: z
    .record(text, question)
    .transform((byId) => Object.entries(byId).map(([id, settings]) => ({ id, ...settings })))
    .superRefine(distinct(({ id }) => id))
    .optional(),
  sources: z
    .record(text, source)
    .transform((byName) =>
      Object.entries(byName).map(([name, { files = [`*${name}*`], ...settings }]) => ({ name, files, ...settings })),
    )
    .optional(),
  crossListed: z
    .preprocess((value) => (Array.isArray(value) && typeof value[0] === 'string' ? [value] : value), z.array(sections))
    .optional(),
};
