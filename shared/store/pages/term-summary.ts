import * as z from 'zod/mini';
import type { TermSummary } from '../../analysis/feedback/term-summary.ts';
import { artifactKind } from '../schemas/kind.ts';

const figure = z.nullable(z.number());
const scale = z.object({ min: z.number(), max: z.number() });

/** Stored under a term's folder. Its figures are rounded averages of six teachers or more. */
export const TERM_SUMMARY = artifactKind<TermSummary>({
  name: 'term-summary',
  personal: 'none',
  schema: z.object({
    scoring: z.object({
      kind: z.string(),
      rating: z.object({ kind: z.enum(['number', 'grade']) }),
      bands: z.array(z.object({ grade: z.string(), from: z.number() })),
      ratedBy: z.nullable(z.string()),
    }),
    minResponses: z.number(),
    questions: z.array(
      z.object({
        name: z.string(),
        label: z.string(),
        scale: z.nullable(scale),
        direction: z.nullable(z.object({ reverse: z.optional(z.boolean()), best: z.optional(z.number()) })),
        step: z.number(),
        effect: z.number(),
      }),
    ),
    peerGroups: z.array(z.object({ kind: z.string(), department: z.nullable(z.string()), averages: z.array(figure) })),
    departments: z.array(
      z.object({
        department: z.string(),
        teachers: z.number(),
        responses: figure,
        responseRate: figure,
        score: figure,
        othersScore: figure,
      }),
    ),
  }),
});
