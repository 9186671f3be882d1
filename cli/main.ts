import { CommanderError } from 'commander';
import { Rejection } from '../shared/domain/common/rejection.ts';
import { EXIT } from './exit.ts';
import { printable } from './print.ts';
import { program } from './program.ts';

// Whatever Lectern writes is about people, so only its owner may read it.
process.umask(0o077);
process.noDeprecation = true;
// As in `lectern scores | head`.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

// A local run waits longest for its first worker, so that one starts before the command's own code is loaded.
program.hook('preAction', async (_, command) => {
  if (command.name() === 'run' && command.opts().stack === undefined)
    (await import('./local/pool.ts')).startSpareWorker();
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.rejected;
  } else {
    process.stderr.write(`${printable((error as Error).message)}\n`);
    process.exitCode = error instanceof Rejection ? EXIT.rejected : EXIT.fault;
  }
}
