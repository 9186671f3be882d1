import { Rejection } from '../../domain/common/rejection.ts';
import { DEFAULT_PROGRAMME } from '../../domain/programme/programme.ts';
import type { ProgrammeState } from '../../store/programme-state.ts';

/** The programme named; else the only one; else the default one. */
export function chooseProgramme(states: ProgrammeState[], name: string | undefined): ProgrammeState {
  const wanted = name ?? (states.length === 1 ? states[0].programme : DEFAULT_PROGRAMME.name);
  const state = states.find(({ programme }) => programme === wanted);
  if (state) return state;
  if (states.length === 0) throw new Rejection('Nothing has run here yet. Start with "lectern run FILE".');
  const names = states.map(({ programme }) => programme).join(', ');
  throw new Rejection(
    `${name ? `There is no programme "${name}".` : 'Name one with --programme.'} There are: ${names}.`,
  );
}
