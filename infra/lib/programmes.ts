import { readFileSync } from 'node:fs';
import type { Programme } from '../../shared/domain/programme/programme.ts';
import { readProgramme } from '../../shared/intake/programme/read-programme.ts';
import { checkProgramme } from '../../shared/learning/search/checks.ts';

/** A bad programme file stops the synthesis, and so never reaches a run. */
export function loadProgrammes(paths: string[]): Programme[] {
  const programmes = new Map<string, Programme>();
  for (const path of paths) {
    const programme = readProgramme({ name: path, bytes: readFileSync(path) });
    checkProgramme(programme);
    if (programmes.has(programme.name)) throw new Error(`${path}: another programme is also named ${programme.name}.`);
    programmes.set(programme.name, programme);
  }
  return [...programmes.values()];
}
