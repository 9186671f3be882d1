import * as z from 'zod';
import { nameKey } from '../../domain/common/names.ts';
import { FILE_NAME_FIELDS, fieldsOfPattern } from '../../domain/programme/pattern.ts';
import { DEFAULT_READING } from '../../domain/programme/reading.ts';
import { choice, flag, list, names, scale, succeeds, text, whole, words } from './fields.ts';

/** Roles that only describe an evaluation. One column may have several of them. */
const DESCRIBING = ['teacher', 'name', 'email', 'section', 'course', 'department', 'term'];
const AUDITABLE = ['course', 'department', 'term', 'responses', 'enrolled'];

function mayShare(role: string, other: string): boolean {
  if (role === 'audit' || other === 'audit') return AUDITABLE.includes(role) || AUDITABLE.includes(other);
  return DESCRIBING.includes(role) && DESCRIBING.includes(other);
}

const someNames = names.refine((items) => items.length > 0, 'must name at least one column');
const joinedNames = someNames.transform((items) => (items.length === 1 ? items[0] : items));

const columns = z
  .strictObject({
    teacher: joinedNames,
    section: text,
    course: joinedNames,
    crossList: text,
    term: text,
    department: text,
    responses: text,
    enrolled: text,
    rating: text,
    ratings: names,
    expert: text,
    question: text,
    value: text,
    counts: names.refine((items) => items.length >= 2, 'needs two columns or more, the worst answer first'),
    frequency: text,
    indicators: someNames,
    comments: names,
    name: joinedNames,
    email: text,
    chair: text,
    audit: names,
    ignore: names,
  })
  .partial()
  .superRefine((roles, context) => {
    const taken = new Map<string, string>();
    for (const [role, named] of Object.entries(roles)) {
      for (const name of [named].flat()) {
        const other = taken.get(nameKey(name));
        if (other && other !== role && !mayShare(role, other)) {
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

/** YAML reads an unquoted {teacher} as a set of keys. */
const pattern = z.string('must be in quotes, as in "{teacher}-{term}"').trim();

const fileName = pattern.refine(
  (typed) => {
    const fields = fieldsOfPattern(typed);
    return (
      fields.length > 0 &&
      new Set(fields).size === fields.length &&
      fields.every((field) => FILE_NAME_FIELDS.includes(field))
    );
  },
  `must hold one or more of ${FILE_NAME_FIELDS.map((field) => `{${field}}`).join(', ')}, each once`,
);

const headerPattern = pattern.refine(
  (typed) => fieldsOfPattern(typed).sort().join() === 'question,teacher',
  'must hold {question} and {teacher}, as in "{question} [{teacher}]"',
);

const skip = z
  .strictObject({
    withoutTeacher: flag,
    where: z
      .record(text, list(z.string()))
      .transform((byColumn) => Object.entries(byColumn).map(([column, texts]) => ({ column, texts }))),
    rows: z
      .record(text, list(whole(1, 5_000_000)), 'must name the file, as in { export.csv: [5, 9] }')
      .transform((byFile) => Object.entries(byFile).map(([file, numbers]) => ({ file, numbers }))),
  })
  .partial();

export const readingKeys = {
  columns: columns.default({}),
  header: names.refine((items) => items.length >= 2, 'must name every column, in order').optional(),
  fileName: fileName.optional(),
  headerPattern: headerPattern.optional(),
  skip: skip.optional(),
  fillDown: names.optional(),
  repeatedRows: choice('pool', 'responses').optional(),
  ignoreCase: flag.optional(),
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
