import type { Command } from 'commander';
import { onState } from '../command-kinds.ts';

/** The commands that act on one person's data. */
export function addPeopleCommands(program: Command): void {
  onState(program, 'erase <teacher>', 'remove a person from scores, files, reports and models, for good')
    .option('--yes', 'do not ask')
    .action(async (teacher, options) => (await import('../commands/erase.ts')).erase(teacher, options));
}
