import type { Command } from 'commander';
import { onListing, onState, repeated } from '../command-kinds.ts';

/** The commands that read what is published. */
export function addResultsCommands(program: Command): void {
  onListing(program, 'scores', 'list or export the published scores').action(async (options) =>
    (await import('../commands/scores.ts')).scores(options),
  );

  onState(program, 'explain <teacher>', "show what lies behind a teacher's score")
    .option('--term <term>', "by default, the teacher's latest")
    .option('--set <indicator=value>', 'ask what if; may be repeated', repeated)
    .action(async (teacher, options) => (await import('../commands/explain.ts')).explain(teacher, options));

  onState(program, 'reports', 'write a page for each teacher')
    .option('--term <term>', 'by default, the latest')
    .option('--teacher <id>', 'only this teacher; may be repeated', repeated)
    .option('--department <name>', "add this department's pack; may be repeated", repeated)
    .option('--out <dir>', "where to make the term's folder", 'lectern-out/teachers')
    .action(async (options) => (await import('../commands/reports.ts')).reports(options));

  onState(program, 'dossier <teacher>', "write one teacher's whole record")
    .option('--from <term>', 'the first term')
    .option('--to <term>', 'the last term')
    .option('--out <dir>', 'where to write it', 'lectern-out/dossiers')
    .action(async (teacher, options) => (await import('../commands/dossier.ts')).dossier(teacher, options));
}
