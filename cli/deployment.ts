import type { Deployment } from '../shared/app/operations/deployment.ts';
import { Rejection } from '../shared/domain/common/rejection.ts';
import type { LocalOptions } from './local/deployment.ts';

export interface StateOptions {
  programme?: string;
  state?: string;
  stack?: string;
  workers?: number;
  json?: boolean;
}

/** Opens the stack or the local state that the options name, for as long as `work` takes. */
export async function withDeployment<Result>(
  { stack, state = '.lectern', workers, create = false, shared }: StateOptions & Partial<LocalOptions>,
  work: (deployment: Deployment) => Promise<Result>,
): Promise<Result> {
  if (stack === '' || state === '') throw new Rejection(`${stack === '' ? '--stack' : '--state'} is empty.`);
  const deployment = stack
    ? await (await import('./stack.ts')).openStack(stack)
    : await (await import('./local/deployment.ts')).openLocal(state, { workers, create, shared });
  try {
    return await work(deployment);
  } finally {
    await deployment.close();
  }
}
