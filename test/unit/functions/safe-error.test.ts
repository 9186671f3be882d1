import { expect, it } from 'vitest';
import { withoutUsersText } from '../../../functions/lib/safe-error.ts';
import { Rejection } from '../../../shared/domain/common/rejection.ts';

it.each([
  [new Error("ENOSPC: open '/state/drops/incoming/p/t/T042 notes.csv'"), "ENOSPC: open '/state/drops/incoming/…"],
  [new Error('Denied on arn:aws:s3:::b/runs/p/r/teachers/T042.html'), 'Denied on arn:aws:s3:::b/runs/p/r/teachers/…'],
  [new Rejection('row 2:\n   at "T042"'), 'The input was refused.'],
])('an error keeps its kind and its frames, and loses the names in it (%#)', (error, message) => {
  const safe = withoutUsersText(error);
  expect(safe).toMatchObject({ name: error.name, message, stack: expect.stringContaining('safe-error.test.ts') });
  expect(safe.stack).not.toContain('T042');
});
