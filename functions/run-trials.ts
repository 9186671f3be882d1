import middy from '@middy/core';
import type { Context } from 'aws-lambda';
import { runTrials } from '../shared/app/steps/trials.ts';
import type { RunRef } from '../shared/domain/run/run.ts';
import { openArtifacts } from './lib/artifacts.ts';
import { observe } from './lib/observe.ts';

/** No timer can interrupt a trial, so trials watch the clock, and leave this long to notice and to store results. */
const MARGIN_MS = 90_000;

async function runBatch({ batch, ...ref }: RunRef & { batch: number }, context: Context): Promise<void> {
  await runTrials(await openArtifacts(), ref, batch, Date.now() + context.getRemainingTimeInMillis() - MARGIN_MS);
}

export const handler = middy(runBatch).use(observe('run-trials'));
