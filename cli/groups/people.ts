import { type Command, Option } from 'commander';
import { onState, withExportOptions } from '../command-kinds.ts';

const ids = (text: string, earlier: string[] = []) => [...earlier, ...text.split(/[\s,]+/).filter(Boolean)];

/** The commands that act on what is said about people. */
export function addPeopleCommands(program: Command): void {
  withExportOptions(onState(program, 'comments <term>', "review students' comments, and release, redact or hide them"))
    .option('--teacher <id>', 'only those about this teacher')
    .addOption(
      new Option('--status <status>', 'list only these').choices(['pending', 'released', 'redacted', 'hidden']),
    )
    .option('--release <ids>', 'release these, separated by commas', ids)
    .option('--release-unflagged', 'release every pending comment without a flag')
    .option('--hide <ids>', 'hide these', ids)
    .option('--redact <id>', 'release this one with --text in its place')
    .option('--text <text>', 'the redacted text')
    .action(async (term, options) => (await import('../commands/comments.ts')).comments(term, options));

  onState(program, 'erase <teacher>', 'remove a person from scores, files, reports and models, for good')
    .option('--reason <text>', 'why, for the log; it should not name the person')
    .option('--yes', 'do not ask')
    .action(async (teacher, options) => (await import('../commands/erase.ts')).erase(teacher, options));
}
