import * as z from 'zod/mini';
import type { Model } from '../../learning/model/model.ts';
import type { Plan } from '../../learning/search/plan.ts';
import type { BatchResult } from '../../learning/search/run-batch.ts';
import { ratingKind, scale } from './dataset.ts';
import { artifactKind } from './kind.ts';

const matrix = z.object({ rows: z.number(), cols: z.number(), data: z.instanceof(Float64Array) });

const description = {
  method: z.string(),
  indicators: z.array(z.string()),
  scales: z.array(z.nullable(scale)),
  directions: z.array(z.nullable(z.object({ reverse: z.optional(z.boolean()), best: z.optional(z.number()) }))),
  rating: ratingKind,
  bands: z.array(z.object({ grade: z.string(), from: z.number() })),
  ratedBy: z.nullable(z.literal(['panel', 'students'])),
  sampling: z.object({ rating: z.number(), indicators: z.array(z.number()) }),
  notes: z.array(z.string()),
};

export const MODEL = artifactKind<Model>({
  name: 'fitted-model',
  personal: 'refit',
  schema: z.discriminatedUnion('kind', [
    z.object({ ...description, kind: z.literal(['mean', 'fce']), tree: z.object({ name: z.string() }) }),
    z.object({
      ...description,
      kind: z.literal('learned'),
      monotone: z.boolean(),
      terms: z.array(z.string()),
      average: z.array(z.number()),
      members: z.array(z.object({ family: z.string(), weight: z.number(), state: z.unknown() })),
      surrogate: z.nullable(z.object({ sums: matrix, coefficients: matrix })),
      support: z.nullable(z.object({ precision: matrix, edge: z.number(), unit: z.number() })),
      calibration: z.nullable(z.object({ kind: z.literal(['number', 'grade']) })),
    }),
  ]),
});

export const PLAN = artifactKind<Plan>({
  name: 'plan',
  personal: 'none',
  schema: z.object({ seed: z.number(), folds: z.array(z.unknown()), batches: z.array(z.array(z.unknown())) }),
});

export const TRIALS = artifactKind<BatchResult>({ name: 'trials', personal: 'none', schema: z.array(z.unknown()) });
