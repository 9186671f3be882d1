import type { Command } from 'commander';
import { command } from '../command-kinds.ts';

export function addExampleCommand(program: Command): void {
  command(program, 'example <folder>', "write a generated college's survey and roster, for the tutorial").action(
    async (folder, options) => (await import('../commands/example.ts')).example(folder, options),
  );
}
