import { join } from 'node:path';
import { expect, it } from 'vitest';
import { backlog } from '../../../shared/app/aws/backlog.ts';
import { APPEAL_OUTCOMES } from '../../../shared/domain/reply.ts';
import { openTable } from '../../../shared/store/backends/open-table.ts';
import { addAnswer, addAppeal } from '../../../shared/store/portal/appeals.ts';
import { updateProgrammeState } from '../../../shared/store/programme-state.ts';
import { scratchFolder } from '../../support/cli.ts';

it('the backlog counts the unanswered appeals of every programme, and the age of the oldest', async () => {
  const table = await openTable(join(scratchFolder(), 'table.sqlite'));
  const appeal = (id, day) => ({
    id,
    teacher: 'T0001',
    term: 'T1',
    section: '',
    text: 'Why?',
    at: `2027-03-${day}T12:00Z`,
  });
  for (const programme of ['a', 'b']) await updateProgrammeState(table, programme, () => {});
  await addAppeal(table, 'a', appeal('answered', '01'));
  await addAnswer(table, 'a', appeal('answered', '01'), {
    outcome: APPEAL_OUTCOMES[0],
    text: '',
    by: 'office',
    at: '2027-03-02',
  });
  await addAppeal(table, 'a', appeal('old', '05'));
  await addAppeal(table, 'b', appeal('new', '18'));
  expect(await backlog(table, new Date('2027-03-20T11:00Z'))).toEqual({
    waitingFiles: 0,
    openAppeals: 2,
    oldestAppealDays: 14,
  });
});
