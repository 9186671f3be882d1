import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { openLocal } from '../../cli/local/deployment.ts';
import { ROOT } from './cli.ts';

/** Unpacks one of test/end-to-end/formats as a local state, with its table in today's file and its items as they were. */
export async function unpackState(archive, folder) {
  mkdirSync(folder, { recursive: true });
  execFileSync('tar', ['-xzf', join(ROOT, `test/end-to-end/formats/${archive}.tgz`), '-C', folder]);
  await (await openLocal(folder, { create: false })).close();
  return folder;
}
