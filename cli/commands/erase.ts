import { createInterface } from 'node:readline/promises';
import { erase as eraseFrom } from '../../shared/app/operations/erase/erase.ts';
import { counted } from '../../shared/domain/common/counts.ts';
import { Rejection } from '../../shared/domain/common/rejection.ts';
import { withDeployment } from '../deployment.ts';
import { print, printable, printJson } from '../print.ts';
import { type DecisionOptions, storeOf } from '../session.ts';

async function confirm(teacher: string): Promise<void> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(printable(`Erase "${teacher}"? This cannot be undone. [y/N] `));
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new Rejection('Nothing was erased.');
}

export async function erase(teacher: string, options: DecisionOptions & { yes?: boolean }): Promise<void> {
  if (process.stdin.isTTY && !options.yes) await confirm(teacher);
  const erased = await withDeployment(options, async (deployment) => {
    const [store, by] = [await storeOf(deployment), await deployment.caller()];
    deployment.scrubOnClose();
    return eraseFrom(store, { teacher, programme: options.programme, by, reason: options.reason });
  });
  if (options.json) return printJson(erased);
  for (const { programme, runs, files } of erased) {
    print(`${programme}: erased from ${counted(runs, 'run')} and ${counted(files, 'stored file')}.`);
  }
  print('Copies outside the state, such as --out folders and exports, are yours to delete.');
}
