import * as z from 'zod/mini';
import type { Programme } from '../../domain/programme/programme.ts';
import { scale } from './dataset.ts';
import { artifactKind } from './kind.ts';

/** A programme file was checked in full when it was read, so this checks only that it is one. */
export const programme = z.object({
  name: z.string(),
  seed: z.number(),
  columns: z.object({}),
  scale: z.optional(scale),
  ratingScale: z.optional(scale),
  minResponses: z.number(),
  factors: z.object({ loading: z.number(), communality: z.number() }),
  search: z.object({ effort: z.string() }),
});

export const runOptions = z.object({
  models: z.optional(z.array(z.string())),
  effort: z.optional(z.string()),
  seed: z.optional(z.number()),
});

export const PROGRAMME = artifactKind<Programme>({ name: 'programme', personal: 'none', schema: programme });
