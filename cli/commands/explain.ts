import { explanationOf } from '../../shared/app/queries/pages/explanation.ts';
import { Rejection } from '../../shared/domain/common/rejection.ts';
import type { StateOptions } from '../deployment.ts';
import { explanationText } from '../explanation-text.ts';
import { print, printJson } from '../print.ts';
import { withProgramme } from '../session.ts';

function parseChange(text: string): [string, number] {
  const [, name, value] = /^(.+)=\s*(-?\d*\.?\d+)\s*$/.exec(text) ?? [];
  if (!name) throw new Rejection(`--set takes an indicator and a number, as in clarity=4.5, not "${text}".`);
  return [name.trim(), Number(value)];
}

export async function explain(id: string, options: StateOptions & { term?: string; set?: string[] }): Promise<void> {
  const changes = new Map(options.set?.map(parseChange));
  const explanation = await withProgramme(options, ({ store, state }) =>
    explanationOf(store, state, id, { term: options.term, changes }),
  );
  if (options.json) printJson(explanation);
  else print(explanationText(explanation));
}
