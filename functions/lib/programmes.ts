import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Programme } from '../../shared/domain/programme/programme.ts';
import { fromSetting, optionalSetting } from './settings.ts';

/** The stack puts the file beside the function's code. If it is not there, the step fails and nothing is scored. */
const readProgrammes = fromSetting('programmes', (file): Programme[] =>
  JSON.parse(readFileSync(fileURLToPath(new URL(file, import.meta.url)), 'utf8')),
);

/** The programme files that were deployed with the stack. A laptop has none. */
export function deployedProgrammes(): Programme[] {
  return optionalSetting('programmes') ? readProgrammes() : [];
}

export function deployedProgramme(name: string): Programme | undefined {
  return deployedProgrammes().find((programme) => programme.name === name);
}
