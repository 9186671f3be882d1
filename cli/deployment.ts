import type { Deployment } from '../shared/app/operations/deployment.ts';
import { Rejection } from '../shared/domain/rejection.ts';

export interface StateOptions {
  programme?: string;
  state?: string;
  stack?: string;
  workers?: number;
  json?: boolean;
}

/** `create` starts a local state if there is none, and gets workers ready. */
export async function withDeployment<Result>(
  { stack, state = '.lectern', workers, create = false }: StateOptions & { create?: boolean },
  work: (deployment: Deployment) => Promise<Result>,
): Promise<Result> {
  if (stack === '' || state === '') throw new Rejection(`${stack === '' ? '--stack' : '--state'} is empty.`);
  const deployment = stack
    ? await (await import('./stack.ts')).openStack(stack)
    : await (await import('./local/deployment.ts')).openLocal(state, { workers, create });
  try {
    return await work(deployment);
  } finally {
    await deployment.close();
  }
}
