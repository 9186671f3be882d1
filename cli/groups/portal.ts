import type { Command } from 'commander';
import { whole } from '../command-kinds.ts';

const MAX_PORT = 65_535;

export function addPortalCommands(program: Command): void {
  program
    .command('serve')
    .description('open the portal on this machine, for the office')
    .option('--state <dir>', 'the local state (default: .lectern)')
    .option(
      '--port <n>',
      'the port on 127.0.0.1; 0 takes any free one (default: 8420 if it is free)',
      whole(0, MAX_PORT),
    )
    .action(async (options) => (await import('../commands/serve.ts')).serve(options));
}
