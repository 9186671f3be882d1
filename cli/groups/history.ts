import type { Command } from 'commander';
import { onState, onWorkflow, withSearchOptions } from '../command-kinds.ts';

/** The commands that send files and decide what counts. */
export function addHistoryCommands(program: Command): void {
  withSearchOptions(onWorkflow(program, 'run <files...>', 'score the files and publish the scores'))
    .option('--config <file>', 'the programme file')
    .option('--term <term>', 'the term of files that have no term column')
    .action(async (files, options) => (await import('../commands/run.ts')).run(files, options));

  onState(program, 'runs', "list a programme's runs").action(async (options) =>
    (await import('../commands/runs.ts')).runs(options),
  );

  onState(program, 'status', 'show the terms, the current model, waiting files and who changed what').action(
    async (options) => (await import('../commands/status.ts')).status(options),
  );

  onWorkflow(program, 'close [term]', "retrain, publish and freeze a term, and write its teachers' pages")
    .option('--term <term>', 'the term')
    .action(async (term, options) => (await import('../commands/close.ts')).close(term, options));

  onWorkflow(program, 'reopen [term]', 'let a closed term take files again, and run those that wait')
    .option('--term <term>', 'the term')
    .action(async (term, options) => (await import('../commands/reopen.ts')).reopen(term, options));

  onState(program, 'rollback [run]', 'republish an earlier run; by default, the previous one')
    .option('--term <term>', 'only this term')
    .option('--withdraw', "take back the term's scores and files, and publish nothing instead")
    .action(async (run, options) => (await import('../commands/rollback.ts')).rollback(run, options));
}
