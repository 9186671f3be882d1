import middy from '@middy/core';
import { standing as storeStandings } from '../shared/app/steps/standing.ts';
import type { RunRef } from '../shared/domain/run/run.ts';
import { openArtifacts } from './lib/artifacts.ts';
import { observe } from './lib/observe.ts';
import { openTable } from './lib/store.ts';

async function standing({ programme, run }: RunRef): Promise<void> {
  await storeStandings({ artifacts: await openArtifacts(), table: await openTable() }, { programme, run });
}

export const handler = middy(standing).use(observe('standing'));
