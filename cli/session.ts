import type { Deployment } from '../shared/app/operations/deployment.ts';
import { DEFAULT_PROGRAMME } from '../shared/domain/programme.ts';
import { Rejection } from '../shared/domain/rejection.ts';
import { listProgrammeStates, type ProgrammeState } from '../shared/store/programme-state.ts';
import type { Store } from '../shared/store/store.ts';
import { type StateOptions, withDeployment } from './deployment.ts';

export interface Session {
  deployment: Deployment;
  store: Store;
  head: ProgrammeState;
  programme: string;
}

export async function storeOf(deployment: Deployment): Promise<Store> {
  return { drops: deployment.drops, artifacts: deployment.artifacts, table: await deployment.openTable() };
}

/** The programme named; else the only one; else the default one. */
export function chooseProgramme(heads: ProgrammeState[], name: string | undefined): ProgrammeState {
  const wanted = name ?? (heads.length === 1 ? heads[0].programme : DEFAULT_PROGRAMME.name);
  const head = heads.find(({ programme }) => programme === wanted);
  if (head) return head;
  if (heads.length === 0) throw new Rejection('Nothing has run here yet. Start with "lectern run FILE".');
  const names = heads.map(({ programme }) => programme).join(', ');
  throw new Rejection(
    `${name ? `There is no programme "${name}".` : 'Name one with --programme.'} There are: ${names}.`,
  );
}

/** Runs a command on one programme of an existing state. */
export function withProgramme<Result>(options: StateOptions, work: (session: Session) => Promise<Result>) {
  return withDeployment(options, async (deployment) => {
    const store = await storeOf(deployment);
    const head = chooseProgramme(await listProgrammeStates(store.table), options.programme);
    return work({ deployment, store, head, programme: head.programme });
  });
}

/** A command's term, which may be its argument or its --term. */
export function requireTerm(argument: string | undefined, option: string | undefined): string {
  const term = argument ?? option;
  if (term === undefined || (option ?? term) !== term) throw new Rejection('Name one term.');
  return term;
}

/** The run that is published for a term. */
export function publishedRun({ terms, programme }: ProgrammeState, term: string): { programme: string; run: string } {
  const run = terms.find((pointer) => pointer.term === term)?.run;
  if (run) return { programme, run };
  const others = terms.flatMap((pointer) => (pointer.run ? pointer.term : [])).join(', ');
  throw new Rejection(`Nothing is published for the term "${term}".${others && ` Published terms: ${others}.`}`);
}
