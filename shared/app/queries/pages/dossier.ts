import { type Dossier, dossierFrom } from '../../../analysis/feedback/dossier.ts';
import { nameKey } from '../../../domain/common/names.ts';
import { Rejection } from '../../../domain/common/rejection.ts';
import { type TeacherId, teacherKey } from '../../../domain/teacher.ts';
import type { Term } from '../../../domain/term.ts';
import type { ProgrammeState } from '../../../store/programme-state.ts';
import { chooseTerm } from '../published-terms.ts';
import { type PublishedTerm, teacherRecord } from '../terms.ts';
import { areOrdered, namesOf, type Reader, recordFrom, visibleTerms } from './records.ts';

export interface DossierScope {
  /** The first and the last term. */
  from?: Term;
  to?: Term;
  /** The terms that the viewer may see. */
  terms?: readonly Term[];
  /** Only the sections taught there, as for its chair. */
  department?: string;
}

function between(refs: PublishedTerm[], { from, to }: DossierScope, ordered: boolean): PublishedTerm[] {
  if (from === undefined && to === undefined) return refs;
  const first = from === undefined ? 0 : refs.indexOf(chooseTerm(refs, from));
  const last = refs.indexOf(chooseTerm(refs, to));
  if (!ordered && (first !== last || from === undefined || to === undefined)) {
    throw new Rejection(
      'The names of the terms do not show their order. Give their dates in the programme’s calendar.',
    );
  }
  if (first > last) throw new Rejection(`${refs[first].term} comes after ${refs[last].term}.`);
  return refs.slice(first, last + 1);
}

/** Undefined if the teacher has no evaluation within the scope. */
export async function dossierOf(
  store: Reader,
  state: ProgrammeState,
  teacher: TeacherId,
  scope: DossierScope = {},
): Promise<Dossier | undefined> {
  const visible = visibleTerms(state, scope.terms);
  const ordered = await areOrdered(store, state, visible);
  const terms = between(visible, scope, ordered).map(({ term }) => term);
  const isShown = ({ department }: { department: string }) =>
    scope.department === undefined || nameKey(department) === nameKey(scope.department);
  const record = (await recordFrom(store, state, teacher, await teacherRecord(store, state, teacher, terms)))
    .map((own) => ({ ...own, sections: own.sections.filter(isShown) }))
    .filter(({ sections }) => sections.length > 0);
  if (record.length === 0) return undefined;
  const names = await namesOf(store, state, [teacher]);
  return dossierFrom(record, { name: names.get(teacherKey(teacher)), ordered });
}
