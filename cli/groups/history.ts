import type { Command } from 'commander';
import { onState, onWorkflow, withSearchOptions } from '../command-kinds.ts';

const withReason = (command: Command) => command.option('--reason <text>', 'why, for the log');

/** The commands that send files and decide what counts. */
export function addHistoryCommands(program: Command): void {
  withSearchOptions(withReason(onWorkflow(program, 'run [files...]', 'score the files and publish the scores')))
    .option('--config <file>', 'the programme file')
    .option('--term <term>', 'the term of files that have no term column')
    .option('--teacher <id>', 'the teacher of files that have no teacher column')
    .option('--replace', 'take a new version of a file however much it withdraws')
    .option('--retrain', 'make a new model even if the ratings have not changed; needs no files')
    .action(async (files, options) => (await import('../commands/run.ts')).run(files, options));

  onState(program, 'runs [run]', "list a programme's runs, or show one")
    .option('--out <dir>', "write that run's results here")
    .action(async (run, options) => (await import('../commands/runs.ts')).runs(run, options));

  onState(program, 'status', 'show the terms, the current model, held and waiting files, and the log').action(
    async (options) => (await import('../commands/status.ts')).status(options),
  );

  withReason(onWorkflow(program, 'accept [file]', 'take a file that waits because it would withdraw much'))
    .option('--term <term>', 'only files of this term')
    .action(async (file, options) => (await import('../commands/waiting.ts')).accept(file, options));

  withReason(onState(program, 'decline [file]', 'discard a waiting file'))
    .option('--term <term>', 'only files of this term')
    .action(async (file, options) => (await import('../commands/waiting.ts')).decline(file, options));

  withReason(onWorkflow(program, 'close [term]', "freeze a term, and write its teachers' pages"))
    .option('--term <term>', 'the term')
    .option('--retrain', 'make a new model first')
    .action(async (term, options) => (await import('../commands/close.ts')).close(term, options));

  withReason(onState(program, 'release [term]', 'show a closed term to its teachers and chairs'))
    .option('--term <term>', 'the term')
    .action(async (term, options) => (await import('../commands/release.ts')).release(term, options));

  withReason(onWorkflow(program, 'reopen [term]', 'let a closed term take files again, and run those that wait'))
    .option('--term <term>', 'the term')
    .action(async (term, options) => (await import('../commands/reopen.ts')).reopen(term, options));

  onWorkflow(program, 'exclude <teacher>', 'withhold one evaluation')
    .option('--section <section>', 'the section, if the teacher has several')
    .option('--term <term>', 'the term')
    .option('--lift', 'end its exclusion instead')
    .requiredOption('--reason <text>', "why; it is shown on the teacher's page")
    .action(async (teacher, options) => (await import('../commands/exclude.ts')).exclude(teacher, options));

  withReason(onState(program, 'rollback [run]', 'undo the latest change to the data, or return to a run'))
    .option('--term <term>', 'only this term')
    .option('--withdraw', "take back the term's scores and files, and publish nothing instead")
    .action(async (run, options) => (await import('../commands/rollback.ts')).rollback(run, options));
}
