import { filesUnder } from './cli.ts';

/** Every file of a local state. SQLite compresses nothing, so these show every item of its table too. */
export async function localContents(state) {
  return filesUnder(state);
}
