import middy from '@middy/core';
import type { PageBatch } from '../shared/app/queries/pages/term-pages.ts';
import { report } from '../shared/app/steps/report.ts';
import type { RunRef } from '../shared/domain/run/run.ts';
import { openArtifacts } from './lib/artifacts.ts';
import { observe } from './lib/observe.ts';
import { openTable } from './lib/store.ts';

async function writeReports(ref: RunRef): Promise<PageBatch[]> {
  return report({ artifacts: await openArtifacts(), table: await openTable() }, ref);
}

export const handler = middy(writeReports).use(observe('report'));
