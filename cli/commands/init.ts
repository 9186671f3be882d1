import { writeFileSync } from 'node:fs';
import { Rejection } from '../../shared/domain/common/rejection.ts';
import { DEFAULT_PROGRAMME } from '../../shared/domain/programme/programme.ts';
import { draftProgramme, type GivenColumns } from '../../shared/intake/draft/draft-programme.ts';
import { readProgramme } from '../../shared/intake/programme/read-programme.ts';
import { readInput } from '../files.ts';
import { print, printJson } from '../print.ts';

interface Options extends GivenColumns {
  name?: string;
  out?: string;
  json?: boolean;
}

const CAUSES: Record<string, string> = {
  EEXIST: 'this already exists; remove it or choose another name',
  ENOENT: 'its folder does not exist',
  ENOTDIR: 'its folder does not exist',
  EACCES: 'you may not write here',
};

function create(path: string, text: string): void {
  try {
    writeFileSync(path, text, { flag: 'wx' });
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''];
    throw cause ? new Rejection([{ file: path, cause }]) : error;
  }
}

export async function init(
  file: string,
  { name = DEFAULT_PROGRAMME.name, out, json, ...given }: Options,
): Promise<void> {
  const { text, unsettled, hasTerms } = await draftProgramme(readInput(file), name, given);
  const programme = readProgramme({ name: 'the draft', bytes: Buffer.from(text) });
  if (out) create(out, text);
  if (json) printJson({ text, programme, unsettled });
  else if (!out) print(text.trimEnd());
  else if (unsettled.length === 0)
    print(`Wrote ${out}. Check it, then: lectern run ${file} --config ${out}${hasTerms ? '' : ' --term 2026-Fall'}`);
  else print([`Wrote ${out}, but could not settle:`, ...unsettled.map((line) => `  ${line}`)].join('\n'));
}
