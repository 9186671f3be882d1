import type { Decision } from '../shared/app/operations/decision.ts';
import type { Deployment } from '../shared/app/operations/deployment.ts';
import { openProgramme } from '../shared/app/queries/programmes.ts';
import { Rejection } from '../shared/domain/common/rejection.ts';
import type { ProgrammeState } from '../shared/store/programme-state.ts';
import type { Store } from '../shared/store/store.ts';
import { type StateOptions, withDeployment } from './deployment.ts';

export interface Session {
  deployment: Deployment;
  store: Store;
  state: ProgrammeState;
  programme: string;
}

export interface DecisionOptions extends StateOptions {
  reason?: string;
}

export async function storeOf(deployment: Deployment): Promise<Store> {
  return { drops: deployment.drops, artifacts: deployment.artifacts, table: await deployment.openTable() };
}

/** Runs a command on one programme of an existing state. */
export function withProgramme<Result>(options: StateOptions, work: (session: Session) => Promise<Result>) {
  return withDeployment(options, async (deployment) => {
    const { store, state } = await openProgramme(await storeOf(deployment), options.programme);
    return work({ deployment, store, state, programme: state.programme });
  });
}

/** Runs a command that decides something, in the name of whoever is at the keyboard. */
export function withDecision<Result>(
  options: DecisionOptions,
  work: (session: Session, decision: Decision) => Promise<Result>,
) {
  return withProgramme(options, async (session) =>
    work(session, { programme: session.programme, by: await session.deployment.caller(), reason: options.reason }),
  );
}

/** A command's term, which may be its argument or its --term. */
export function requireTerm(argument: string | undefined, option: string | undefined): string {
  const term = argument ?? option;
  if (term === undefined || (option ?? term) !== term) throw new Rejection('Name one term.');
  return term;
}
