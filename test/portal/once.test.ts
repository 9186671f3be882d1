import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { once } from '../../shared/app/operations/portal/once.ts';
import { Rejection } from '../../shared/domain/common/rejection.ts';
import { openTable } from '../../shared/store/backends/open-table.ts';
import { scratchFolder } from '../support/cli.ts';

const ENDINGS = {
  done: async () => ({ run: 'r' }),
  refused: () => Promise.reject(new Rejection('No.')),
  fault: () => Promise.reject(new Error('Cut short.')),
};

it('carries a form out again only after a refusal, however its submissions end', async () => {
  const table = await openTable(join(scratchFolder(), 'table.sqlite'));
  let forms = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...Object.keys(ENDINGS)), { maxLength: 5 }), async (endings) => {
      const [id, carriedOut] = [`form-${forms++}`, []];
      for (const ending of endings) {
        await once(table, id, () => {
          carriedOut.push(ending);
          return ENDINGS[ending]();
        }).catch(() => {});
      }
      const last = endings.findIndex((ending) => ending !== 'refused');
      expect(carriedOut).toEqual(last < 0 ? endings : endings.slice(0, last + 1));
    }),
    { seed: 1, numRuns: 40 },
  );
});
