import { type Command, Option } from 'commander';
import { onState, repeated } from '../command-kinds.ts';

/** The commands that read what is published. */
export function addResultsCommands(program: Command): void {
  onState(program, 'scores', 'list or export the published scores')
    .option('--term <term>', 'only this term')
    .option('--department <name>', 'only this department')
    .option('--teacher <id>', 'only this teacher')
    .addOption(new Option('--format <format>', "by default, that of --out's name").choices(['csv', 'xlsx', 'json']))
    .option('--out <file>', 'write to this file')
    .action(async (options) => (await import('../commands/scores.ts')).scores(options));

  onState(program, 'explain <teacher>', "show what lies behind a teacher's score")
    .option('--term <term>', "by default, the teacher's latest")
    .option('--set <indicator=value>', 'ask what if; may be repeated', repeated)
    .action(async (teacher, options) => (await import('../commands/explain.ts')).explain(teacher, options));

  onState(program, 'reports', 'write a page for each teacher')
    .option('--term <term>', 'by default, the latest')
    .option('--teacher <id>', 'only this teacher; may be repeated', repeated)
    .option('--out <dir>', 'where to write the pages', 'lectern-out/teachers')
    .action(async (options) => (await import('../commands/reports.ts')).reports(options));
}
