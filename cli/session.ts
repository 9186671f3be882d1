import type { Deployment } from '../shared/app/operations/deployment.ts';
import { chooseProgramme } from '../shared/app/queries/programmes.ts';
import { Rejection } from '../shared/domain/common/rejection.ts';
import { listProgrammeStates, type ProgrammeState } from '../shared/store/programme-state.ts';
import type { Store } from '../shared/store/store.ts';
import { type StateOptions, withDeployment } from './deployment.ts';

export { chooseProgramme };

export interface Session {
  deployment: Deployment;
  store: Store;
  state: ProgrammeState;
  head: ProgrammeState;
  programme: string;
}

export async function storeOf(deployment: Deployment): Promise<Store> {
  return { drops: deployment.drops, artifacts: deployment.artifacts, table: await deployment.openTable() };
}

/** Runs a command on one programme of an existing state. */
export function withProgramme<Result>(options: StateOptions, work: (session: Session) => Promise<Result>) {
  return withDeployment(options, async (deployment) => {
    const store = await storeOf(deployment);
    const state = chooseProgramme(await listProgrammeStates(store.table), options.programme);
    return work({ deployment, store, state, head: state, programme: state.programme });
  });
}

/** A command's term, which may be its argument or its --term. */
export function requireTerm(argument: string | undefined, option: string | undefined): string {
  const term = argument ?? option;
  if (term === undefined || (option ?? term) !== term) throw new Rejection('Name one term.');
  return term;
}
