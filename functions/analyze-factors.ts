import middy from '@middy/core';
import { analyze } from '../shared/app/steps/analyze.ts';
import type { RunRef } from '../shared/domain/run/run.ts';
import { openArtifacts } from './lib/artifacts.ts';
import { measure, observe } from './lib/observe.ts';

async function analyzeFactors(ref: RunRef): Promise<void> {
  const { drift } = await analyze(await openArtifacts(), ref);
  if (!drift) return;
  measure('DriftedIndicators', drift.indicators.filter(({ drifted }) => drifted).length);
  measure('DriftDistance', Math.max(0, ...drift.indicators.map(({ distance }) => distance)), 'NoUnit');
}

export const handler = middy(analyzeFactors).use(observe('analyze-factors'));
