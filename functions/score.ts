import middy from '@middy/core';
import { scoreChunk } from '../shared/app/steps/score.ts';
import type { RunRef } from '../shared/domain/run/run.ts';
import { openArtifacts } from './lib/artifacts.ts';
import { observe } from './lib/observe.ts';
import { openTable } from './lib/store.ts';

async function score({ chunk, ...ref }: RunRef & { chunk: number }): Promise<void> {
  await scoreChunk({ artifacts: await openArtifacts(), table: await openTable() }, ref, chunk);
}

export const handler = middy(score).use(observe('score'));
