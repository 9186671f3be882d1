import * as z from 'zod/mini';
import { freeText, teacherId } from './kind.ts';

export const scale = z.object({ min: z.number(), max: z.number() });

/** One check for a whole row, since a large term has millions of values. */
const numbers = z.custom((row) => Array.isArray(row) && row.every((value) => value === null || Number.isFinite(value)));
const list = z.custom(Array.isArray);

export const ratingKind = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('number'), scale }),
  z.object({ kind: z.literal('grade'), grades: z.array(z.string()) }),
]);

export const rating = z.nullable(z.union([z.number(), z.string()]));

export const evaluation = z.object({
  teacher: teacherId,
  section: z.string(),
  course: z.optional(z.string()),
  term: z.string(),
  department: z.string(),
  responses: z.nullable(z.number()),
  enrolled: z.nullable(z.number()),
  values: numbers,
  spread: z.optional(numbers),
  counts: z.optional(list),
  rating,
  panel: z.optional(list),
  attributes: list,
  withheld: z.optional(freeText),
});

export const dataset = z.object({
  indicators: z.array(z.object({ name: z.string(), label: z.optional(z.string()), scale: z.nullable(scale) })),
  rating: z.nullable(ratingKind),
  attributes: z.array(z.string()),
  evaluations: z.array(evaluation),
  columns: z.array(z.object({ column: z.string(), role: z.string(), reason: z.optional(freeText) })),
  notes: z.array(freeText),
  people: z.optional(z.array(z.object({ teacher: teacherId, name: z.string(), email: z.string() }))),
  comments: z.optional(z.array(z.object({ teacher: teacherId, section: z.string(), text: freeText }))),
  reading: z.optional(z.object({ rows: z.string(), notes: z.array(freeText) })),
});
