import middy from '@middy/core';
import type { PageBatch } from '../shared/app/queries/pages/term-pages.ts';
import { writePages } from '../shared/app/steps/pages.ts';
import type { RunRef } from '../shared/domain/run/run.ts';
import { openArtifacts } from './lib/artifacts.ts';
import { observe } from './lib/observe.ts';
import { openTable } from './lib/store.ts';

async function pages({ batch, ...ref }: RunRef & { batch: PageBatch }): Promise<void> {
  await writePages({ artifacts: await openArtifacts(), table: await openTable() }, ref, batch);
}

export const handler = middy(pages).use(observe('pages'));
