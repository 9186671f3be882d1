import { sendFiles } from '../../shared/app/operations/send-files.ts';
import { readProgramme } from '../../shared/intake/programme/read-programme.ts';
import { OFFICE_PROGRAMME } from './office-files.ts';
import { pipeline } from './pipeline.ts';

export const TERM = '2026-Fall';

/** A pipeline with a programme file. `send` takes files by name, and runs them together. */
export async function office(yaml = OFFICE_PROGRAMME) {
  const system = await pipeline();
  const { store, programme, run } = system;
  const config = readProgramme({ name: 'office.yaml', bytes: Buffer.from(yaml) });
  async function send(contents: Record<string, string>, term = TERM) {
    const files = Object.entries(contents).map(([name, content]) => ({ name, bytes: Buffer.from(content) }));
    return run(await sendFiles(store, { programme, by: 'tester', files, term, config }));
  }
  return { ...system, send };
}
