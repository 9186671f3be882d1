import middy from '@middy/core';
import { select } from '../shared/app/steps/select.ts';
import type { RunRef } from '../shared/domain/run/run.ts';
import { openArtifacts } from './lib/artifacts.ts';
import { observe } from './lib/observe.ts';

async function selectModel(ref: RunRef): Promise<number[]> {
  return select(await openArtifacts(), ref);
}

export const handler = middy(selectModel).use(observe('select-model'));
