import * as z from 'zod/mini';
import type { Model } from '../../learning/model/model.ts';
import type { Plan } from '../../learning/search/plan.ts';
import type { BatchResult } from '../../learning/search/run-batch.ts';
import { ratingKind, scale } from './dataset.ts';
import { artifactKind } from './kind.ts';

export const MODEL = artifactKind<Model>({
  name: 'fitted-model',
  personal: 'refit',
  schema: z.object({
    kind: z.string(),
    method: z.string(),
    indicators: z.array(z.string()),
    scales: z.array(z.nullable(scale)),
    rating: ratingKind,
  }),
});

export const PLAN = artifactKind<Plan>({
  name: 'plan',
  personal: 'none',
  schema: z.object({ seed: z.number(), folds: z.array(z.unknown()), batches: z.array(z.array(z.unknown())) }),
});

export const TRIALS = artifactKind<BatchResult>({ name: 'trials', personal: 'none', schema: z.array(z.unknown()) });
