import * as z from 'zod';
import { nameKey } from '../../domain/common/names.ts';
import { DEFAULT_READING } from '../../domain/programme/reading.ts';
import { choice, list, names, scale, succeeds, text, whole, words } from './fields.ts';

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

export const readingKeys = {
  columns: columns.default({}),
  scale: scale.optional(),
  ratingScale: scale.optional(),
  scales: z.record(text, scale).optional(),
  grades: words.optional(),
  likert: z
    .preprocess((value) => (Array.isArray(value) && typeof value[0] === 'string' ? [value] : value), z.array(words))
    .optional(),
  notApplicable: list(text).optional(),
  decimal: choice('point', 'comma').optional(),
  encoding: text
    .refine((label) => succeeds(() => new TextDecoder(label)), 'must name an encoding, such as windows-1252 or gbk')
    .optional(),
  minResponses: whole(0, 1_000_000).default(DEFAULT_READING.minResponses),
};
