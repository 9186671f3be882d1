import type { Command } from 'commander';
import { command, onFile } from '../command-kinds.ts';

const collect = (column: string, earlier: string[] = []) => [...earlier, column];

/** The commands that look at a file before it is sent. */
export function addFilesCommands(program: Command): void {
  command(program, 'init <file>', 'draft a programme file from a real export')
    .option(
      '--teacher <column>',
      'the column that says who is evaluated; give it twice for a name in two columns',
      collect,
    )
    .option('--rating <column>', 'the column of the overall judgement')
    .option('--comments <column>', 'a column of comments to keep; may be repeated', collect)
    .option('--audit <column>', 'an attribute to check the scores against; may be repeated', collect)
    .option('--name <name>', "the programme's name")
    .option('--out <file>', 'write the draft here instead of printing it')
    .action(async (file, options) => (await import('../commands/init.ts')).init(file, options));

  onFile(program, 'check <files...>', 'report how the files read, and store nothing')
    .option('--term <term>', 'the term of files that have no term column')
    .option('--teacher <id>', 'the teacher of files that have no teacher column')
    .action(async (files, options) => (await import('../commands/check.ts')).check(files, options));
}
