import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { Rejection } from '../shared/domain/common/rejection.ts';
import { DEFAULT_PROGRAMME, type Programme } from '../shared/domain/programme/programme.ts';
import { inMebibytes, MAX_BYTES } from '../shared/intake/files/limits.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'this is a folder; name the files in it',
  EACCES: 'you may not read this file',
};

export function readInput(path: string): { name: string; bytes: Uint8Array } {
  try {
    if (statSync(path).size > MAX_BYTES) {
      throw new Rejection([{ file: path, cause: `the file is over the limit of ${inMebibytes(MAX_BYTES)}` }]);
    }
    return { name: basename(path), bytes: readFileSync(path) };
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''];
    throw cause ? new Rejection([{ file: path, cause }]) : error;
  }
}

export async function loadProgramme(path?: string): Promise<Programme> {
  if (path === undefined) return DEFAULT_PROGRAMME;
  const { readProgramme } = await import('../shared/intake/programme/read-programme.ts');
  return readProgramme(readInput(path));
}

export function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    throw new Rejection(`${path} cannot be used as a folder (${(error as NodeJS.ErrnoException).code}).`);
  }
}
