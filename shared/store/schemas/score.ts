import * as z from 'zod/mini';
import { rating } from './dataset.ts';
import { freeText, teacherId } from './kind.ts';

const figure = z.nullable(z.number());

export const score = z.object({
  teacher: teacherId,
  section: z.string(),
  term: z.string(),
  department: z.string(),
  course: z.optional(z.string()),
  responses: figure,
  enrolled: z.optional(figure),
  score: figure,
  low: figure,
  high: figure,
  grade: z.nullable(z.string()),
  rating,
  method: z.string(),
  status: freeText,
  predicted: z.optional(figure),
  caution: z.optional(z.string()),
  membership: z.optional(z.array(z.number())),
});
