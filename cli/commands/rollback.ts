import { rollback as rollBack } from '../../shared/app/operations/rollback.ts';
import { Rejection } from '../../shared/domain/common/rejection.ts';
import type { StateOptions } from '../deployment.ts';
import { print, printJson } from '../print.ts';
import { withProgramme } from '../session.ts';

export async function rollback(run: string | undefined, options: StateOptions & { term?: string; withdraw?: boolean }) {
  const { term, withdraw } = options;
  if (withdraw && (run !== undefined || term === undefined))
    throw new Rejection('--withdraw takes --term, and no run.');
  await withProgramme(options, async ({ deployment, store, programme }) => {
    const publication = await rollBack(store, { programme, run, term, withdraw, by: await deployment.caller() });
    await deployment.announce(publication);
    if (options.json) return printJson(publication);
    const what = publication.run === null ? 'Nothing' : `Run ${publication.run}`;
    print(`${what} is now published for ${publication.terms.join(', ')}.`);
  });
}
