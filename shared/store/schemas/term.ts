/** What is stored for one term: each file as it was read, the joined evaluations, and their scores. */
import * as z from 'zod/mini';
import type { Dataset, Evaluation } from '../../domain/dataset.ts';
import type { Score } from '../../domain/score.ts';
import { dataset, evaluation } from './dataset.ts';
import { artifactKind } from './kind.ts';
import { datasetPacking, evaluationsPacking } from './packed-evaluations.ts';
import { score } from './score.ts';

/** One file's rows for one term. It outlives the file itself. */
export const READING = artifactKind<Dataset>({
  name: 'reading',
  personal: 'marked',
  schema: dataset,
  packing: datasetPacking,
});

export interface TermHeader {
  /** Without its evaluations. */
  dataset: Dataset;
  chunks: number;
}

export const HEADER = artifactKind<TermHeader>({
  name: 'header',
  personal: 'marked',
  schema: z.object({ dataset, chunks: z.number() }),
});

export const EVALUATIONS = artifactKind<Evaluation[]>({
  name: 'evaluations',
  personal: 'marked',
  schema: z.array(evaluation),
  packing: evaluationsPacking,
});

/** The evaluations that later models learn from. */
export const RATED = artifactKind<Dataset>({
  name: 'rated',
  personal: 'marked',
  schema: dataset,
  packing: datasetPacking,
});

export const SCORES = artifactKind<Score[]>({ name: 'scores', personal: 'marked', schema: z.array(score) });

/** Where a run's results for one term lie. Whatever the run did not change lies with an earlier run. */
export interface TermResult {
  /** The folder of the evaluations. */
  data: string;
  /** The run that stores the scores. */
  scoredIn: string;
  modelRun: string;
}

export const RESULT = artifactKind<TermResult>({
  name: 'result',
  personal: 'none',
  schema: z.object({ data: z.string(), scoredIn: z.string(), modelRun: z.string() }),
});
