import type { Command } from 'commander';
import { onFile, whole, withSearchOptions } from '../command-kinds.ts';

/** The commands that apply the papers' methods to a file. */
export function addMethodsCommands(program: Command): void {
  onFile(program, 'factors <file>', "analyse the file's indicators")
    .option('--factors <n>', 'how many factors to rotate obliquely (default: by parallel analysis)', whole(1, 50))
    .action(async (file, options) => (await import('../commands/factors.ts')).factors(file, options));

  withSearchOptions(onFile(program, 'compare <file>', "compare the model families on the file's ratings"))
    .option('--splits <n>', 'how many train and test splits (default: 10)', whole(2, 100))
    .option('--no-claims', "leave out the tests of the papers' claims, which take most of the time")
    .option('--out <dir>', "write the papers' tables and figures there, as compare.html")
    .action(async (file, options) => (await import('../commands/compare.ts')).compare(file, options));
}
