import * as z from 'zod';
import { distinct, succeeds, text } from './fields.ts';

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

export const calendar = z.strictObject({
  timeZone,
  terms: z.array(z.strictObject({ term: text, closes: localTime })).superRefine(distinct(({ term }) => term, String)),
});
