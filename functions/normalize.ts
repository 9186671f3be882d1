import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import middy from '@middy/core';
import { normalize } from '../shared/app/steps/normalize.ts';
import type { Programme } from '../shared/domain/programme/programme.ts';
import type { RunRequest } from '../shared/domain/run/run.ts';
import { measure, observe } from './lib/observe.ts';
import { measureOutcome } from './lib/run-metrics.ts';
import { optionalSetting } from './lib/settings.ts';
import { openStore } from './lib/store.ts';

function deployedProgramme(name: string): Programme | undefined {
  const folder = optionalSetting('programmes');
  const file = folder && join(folder, `${name}.json`);
  return file && existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}

async function normalizeDrops(request: RunRequest): Promise<{ accepted: boolean }> {
  const intake = await normalize(await openStore(), request, deployedProgramme(request.programme));
  if (intake.ended) measureOutcome(intake.ended);
  if (intake.missingDrop) measure('MissingDrops', 1);
  return { accepted: intake.accepted };
}

export const handler = middy(normalizeDrops).use(observe('normalize'));
