import middy from '@middy/core';
import { planTrials } from '../shared/app/steps/plan.ts';
import type { RunRef } from '../shared/domain/run/run.ts';
import { openArtifacts } from './lib/artifacts.ts';
import { observe } from './lib/observe.ts';

async function plan(ref: RunRef): Promise<number[]> {
  return planTrials(await openArtifacts(), ref);
}

export const handler = middy(plan).use(observe('plan-trials'));
