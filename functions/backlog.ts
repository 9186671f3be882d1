import middy from '@middy/core';
import { backlog } from '../shared/app/aws/backlog.ts';
import { measure, observe } from './lib/observe.ts';
import { openTable } from './lib/store.ts';

async function measureBacklog(): Promise<void> {
  const { waitingFiles, openAppeals, oldestAppealDays } = await backlog(await openTable(), new Date());
  measure('FilesWaiting', waitingFiles);
  measure('OpenAppeals', openAppeals);
  measure('OldestAppealDays', oldestAppealDays);
}

export const handler = middy(measureBacklog).use(observe('backlog'));
