import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

/** A handler's bundle in a process of its own, with the heap limits that Lambda's Node runtime sets for its memory. */
export function lambdaProcess(name, { environment, memoryMb, seconds }) {
  const bundle = join(import.meta.dirname, '../../dist/lambda', name, `${name}.mjs`);
  const youngMb = Math.floor(memoryMb / 10);
  const child = fork(join(import.meta.dirname, 'lambda-runtime.mjs'), [bundle, seconds], {
    env: { ...process.env, ...environment, AWS_LAMBDA_FUNCTION_MEMORY_SIZE: memoryMb },
    execArgv: [`--max-semi-space-size=${youngMb >> 1}`, `--max-old-space-size=${memoryMb - youngMb}`],
    stdio: ['ignore', 'ignore', 2, 'ipc'],
  });
  const died = once(child, 'exit').then(([code, signal]) => [
    { failed: true, body: { errorType: 'Runtime.ExitError', errorMessage: `${name} ended with ${signal ?? code}.` } },
  ]);
  let turn = Promise.resolve();
  return {
    /** One call at a time. Answers with `body`, `failed`, the call's `cpuSeconds` and the process's `peakMb`. */
    invoke(event) {
      turn = turn.then(async () => {
        if (child.connected) child.send(event);
        return (await Promise.race([once(child, 'message'), died]))[0];
      });
      return turn;
    },
    stop: () => child.kill(),
  };
}
