import * as z from 'zod/mini';
import { freeText, teacherId } from './kind.ts';
import { runOptions } from './programme.ts';

const ids = z.array(z.string());

export const sentFile = z.object({
  id: z.string(),
  name: freeText,
  folder: z.string(),
  origin: z.string(),
  sha256: z.string(),
  version: z.string(),
  programme: z.string(),
});

export const exclusion = z.object({
  teacher: teacherId,
  section: z.string(),
  reason: freeText,
  isLifted: z.optional(z.boolean()),
});

const termUpdate = z.object({
  term: z.string(),
  added: ids,
  removed: ids,
  programme: z.string(),
  data: z.nullable(z.string()),
  changed: z.boolean(),
  scored: z.boolean(),
  ratings: z.enum(['same', 'added', 'excluded', 'revised']),
});

const signed = { sequence: z.number(), at: z.string(), by: z.string(), reason: z.optional(freeText) };

export const logEntry = z.discriminatedUnion('action', [
  z.object({
    ...signed,
    action: z.literal(['accept', 'retrain', 'exclude', 'close']),
    run: z.string(),
    files: z.array(sentFile),
    exclusions: z.array(exclusion),
    updates: z.array(termUpdate),
    ends: ids,
  }),
  z.object({
    ...signed,
    action: z.literal('wait'),
    run: z.string(),
    why: z.enum(['closed', 'withdraws']),
    message: freeText,
    terms: z.array(z.string()),
    files: z.array(z.extend(sentFile, { replaces: ids })),
    ends: ids,
    sentWith: z.object({ programme: z.optional(z.string()), options: z.optional(runOptions) }),
  }),
  z.object({
    ...signed,
    action: z.literal(['rollback', 'withdraw']),
    terms: z.array(z.object({ term: z.string(), version: z.nullable(z.number()), run: z.nullable(z.string()) })),
    programme: z.nullable(z.string()),
  }),
  z.object({ ...signed, action: z.literal('programme'), run: z.string(), programme: z.string() }),
  z.object({ ...signed, action: z.literal('decline'), ends: ids }),
  z.object({ ...signed, action: z.literal(['reopen', 'release']), term: z.string() }),
  z.object({ ...signed, action: z.literal('erase') }),
]);
