import * as z from 'zod';
import { DEFAULT_PROGRAMME } from '../../domain/programme/programme.ts';
import { calendar } from './calendar-schema.ts';
import { text } from './fields.ts';
import { readingKeys } from './reading-schema.ts';
import { scoringKeys } from './scoring-schema.ts';
import { sourceKeys } from './sources-schema.ts';

export const programmeSchema = z.strictObject({
  name: text
    .regex(/^[a-z0-9][a-z0-9_-]{0,39}$/i, 'must be up to 40 letters, digits, - or _, starting with a letter or digit')
    .default(DEFAULT_PROGRAMME.name),
  ...readingKeys,
  ...sourceKeys,
  ...scoringKeys,
  calendar: calendar.optional(),
});
