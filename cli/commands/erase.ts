import { createInterface } from 'node:readline/promises';
import { erase as eraseFrom } from '../../shared/app/operations/erase/erase.ts';
import { chooseProgramme } from '../../shared/app/queries/programmes.ts';
import { counted } from '../../shared/domain/common/counts.ts';
import { Rejection } from '../../shared/domain/common/rejection.ts';
import { listProgrammeStates } from '../../shared/store/programme-state.ts';
import { type StateOptions, withDeployment } from '../deployment.ts';
import { print, printable, printJson } from '../print.ts';
import { storeOf } from '../session.ts';

async function confirm(teacher: string): Promise<void> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(printable(`Erase "${teacher}"? This cannot be undone. [y/N] `));
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new Rejection('Nothing was erased.');
}

export async function erase(teacher: string, options: StateOptions & { yes?: boolean }): Promise<void> {
  if (process.stdin.isTTY && !options.yes) await confirm(teacher);
  const erased = await withDeployment(options, async (deployment) => {
    const store = await storeOf(deployment);
    const states = await listProgrammeStates(store.table);
    const chosen = options.programme === undefined ? states : [chooseProgramme(states, options.programme)];
    const programmes = chosen.map(({ programme }) => programme);
    return eraseFrom(deployment, programmes, teacher);
  });
  if (options.json) return printJson(erased);
  for (const { programme, runs, files } of erased) {
    print(`${programme}: erased from ${counted(runs, 'run')} and ${counted(files, 'stored file')}.`);
  }
  print('Copies outside the state, such as --out folders and exports, are yours to delete.');
}
