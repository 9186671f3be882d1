import middy from '@middy/core';
import { normalize } from '../shared/app/steps/normalize.ts';
import type { RunRequest } from '../shared/domain/run/run.ts';
import { measure, observe } from './lib/observe.ts';
import { deployedProgramme } from './lib/programmes.ts';
import { measureOutcome } from './lib/run-metrics.ts';
import { openStore } from './lib/store.ts';

async function normalizeDrops(request: RunRequest): Promise<{ accepted: boolean }> {
  const intake = await normalize(await openStore(), request, deployedProgramme(request.programme));
  if (intake.ended) measureOutcome(intake.ended);
  if (intake.missingDrop) measure('MissingDrops', 1);
  return { accepted: intake.accepted };
}

export const handler = middy(normalizeDrops).use(observe('normalize'));
