import middy from '@middy/core';
import type { RunStatus } from '../shared/analysis/results/summary.ts';
import { publish } from '../shared/app/steps/publish.ts';
import type { RunRef } from '../shared/domain/run/run.ts';
import { announceIfPublished } from './lib/announce.ts';
import { observe } from './lib/observe.ts';
import { measureOutcome } from './lib/run-metrics.ts';
import { openStore } from './lib/store.ts';

async function publishRun(ref: RunRef): Promise<{ status: RunStatus }> {
  const summary = await publish(await openStore(), ref);
  await announceIfPublished(summary);
  measureOutcome(summary);
  return { status: summary.status };
}

export const handler = middy(publishRun).use(observe('publish'));
