import * as z from 'zod/mini';
import type { StandingModel } from '../../analysis/standing/model.ts';
import type { Scale } from '../../domain/scale.ts';
import { artifactKind } from '../schemas/kind.ts';

/** What later terms' standings need to know of a term without reading its scores. */
export interface TermOutline {
  scale: Scale;
  /** The count, the mean and a hash of its scored sections. */
  sections: number;
  mean: number;
  hash: string;
}

/** What one term's stored standings were made from. */
export interface StandingBasis extends TermOutline {
  model: StandingModel | null;
  /** A hash of the scores of this term and the earlier ones. The stored rows hold for as long as it does. */
  historyHash: string;
  /** Whether the term was closed with this model, which a correction then keeps. */
  closed: boolean;
}

const number = z.number();
const scale = z.object({ min: number, max: number });

const model = z.object({
  scale,
  size: z.object({ mean: number, min: number, max: number }),
  degree: number,
  usualResponseRate: number,
  usualResponses: z.nullable(number),
  terms: z.array(z.object({ term: z.string(), effect: number, mean: number })),
  isOrderKnown: z.boolean(),
  teachers: number,
  variances: z.record(
    z.enum(['teacher', 'drift', 'persistence', 'teacherTerm', 'section', 'response', 'department', 'term']),
    number,
  ),
  coefficients: z.array(number),
  departments: z.array(z.object({ department: z.string(), effect: number, variance: number })),
  baseVariance: number,
});

export const STANDING_BASIS = artifactKind<StandingBasis>({
  name: 'standing',
  personal: 'none',
  schema: z.object({
    scale,
    sections: number,
    mean: number,
    hash: z.string(),
    model: z.nullable(model),
    historyHash: z.string(),
    closed: z.boolean(),
  }),
});
