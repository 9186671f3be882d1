import type { Command } from 'commander';
import { onListing, onState, whole, withExportOptions } from '../command-kinds.ts';

const USUAL_COUNT = 10;
const MAX_COUNT = 1000;

/** The commands that list teachers. */
export function addStandingCommands(program: Command): void {
  onListing(program, 'teachers', "list or export each teacher's standing, term by term").action(async (options) =>
    (await import('../commands/teachers.ts')).teachers(options),
  );

  withExportOptions(onState(program, 'observe', 'list the unrated teachers whom the panel should rate next'))
    .option('--count <n>', 'how many', whole(1, MAX_COUNT), USUAL_COUNT)
    .option('--term <term>', 'by default, the latest')
    .action(async (options) => (await import('../commands/observe.ts')).observe(options));
}
