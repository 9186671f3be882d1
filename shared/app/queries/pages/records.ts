/** What the pages' queries share: the terms that a viewer may see, their summaries, and one teacher's record. */

import pMap from 'p-map';
import type { RepliedSection, TeacherTerm } from '../../../analysis/feedback/record.ts';
import { type Section, sectionsOf } from '../../../analysis/feedback/sections.ts';
import { summarizeTerm, type TermSummary } from '../../../analysis/feedback/term-summary.ts';
import { replyFinder } from '../../../domain/reply.ts';
import type { TermRef } from '../../../domain/run/run.ts';
import { requireTeacher, type TeacherId, type TeacherKey, teacherKey } from '../../../domain/teacher.ts';
import { isOrderKnown, type Term, termKey } from '../../../domain/term.ts';
import type { Artifacts } from '../../../store/artifacts.ts';
import { runKeys, termFolder } from '../../../store/keys.ts';
import { TERM_SUMMARY } from '../../../store/pages/term-summary.ts';
import { listReplies } from '../../../store/portal/replies.ts';
import type { ProgrammeState } from '../../../store/programme-state.ts';
import type { Store } from '../../../store/store.ts';
import { TRANSFERS_AT_ONCE } from '../../../store/term-data.ts';
import { currentProgramme } from '../programmes.ts';
import { peopleOf } from '../roster.ts';
import { listScores } from '../scores.ts';
import { teacherStandings } from '../standings.ts';
import { type PublishedTerm, publishedTerms, type Rows, readModel, termHeader, termRows } from '../terms.ts';

export type Reader = Omit<Store, 'drops'>;

/** The published terms, or those of them that are among `terms`, oldest first. */
export function visibleTerms(state: ProgrammeState, terms?: readonly Term[]): PublishedTerm[] {
  const wanted = terms && new Set(terms.map(termKey));
  return publishedTerms(state).filter(({ term }) => wanted?.has(termKey(term)) ?? true);
}

/** Whether the names of the terms, or the calendar, settle their order. */
export async function areOrdered(
  { artifacts }: Reader,
  state: ProgrammeState,
  refs: readonly TermRef[],
): Promise<boolean> {
  const terms = refs.map(({ term }) => term);
  return isOrderKnown(terms, {}) || isOrderKnown(terms, await currentProgramme(artifacts, state));
}

/** Works a term's summary out from all its rows, and its own model. */
export async function makeTermSummary(artifacts: Artifacts, ref: TermRef, rows?: Rows): Promise<TermSummary> {
  const [{ modelRun }, { programme }] = await Promise.all([
    termHeader(artifacts, ref),
    artifacts.read(runKeys(ref).manifest),
  ]);
  const model = await readModel(artifacts, { ...ref, run: modelRun });
  return summarizeTerm(rows ?? (await termRows(artifacts, ref)), model, programme);
}

/** The report step stores it. A run from before format 2 has none. */
export async function termSummary(artifacts: Artifacts, ref: TermRef): Promise<TermSummary> {
  return (await artifacts.find(TERM_SUMMARY.at(termFolder(ref)))) ?? makeTermSummary(artifacts, ref);
}

/** Returns the function that adds a teacher's reply to their section. Without `teacher`, it knows everyone's. */
export async function replyAdder({ table }: Reader, { programme }: ProgrammeState, teacher?: TeacherId) {
  const replyTo = replyFinder(await listReplies(table, programme, teacher));
  return (section: Section): RepliedSection => {
    const reply = replyTo(section);
    return reply ? { ...section, reply: { text: reply.text, at: reply.at } } : section;
  };
}

export async function namesOf(
  store: Reader,
  state: ProgrammeState,
  teachers: TeacherId[],
): Promise<Map<TeacherKey, string>> {
  return new Map((await peopleOf(store, state, teachers)).map(({ teacher, name }) => [teacherKey(teacher), name]));
}

/** Completes some of the terms that `teacherRecord` gave. Its cost does not grow with the university. */
export async function recordFrom(
  store: Reader,
  state: ProgrammeState,
  teacher: TeacherId,
  terms: readonly (TermRef & Rows)[],
): Promise<TeacherTerm[]> {
  const [summaries, standings, withReply] = await Promise.all([
    pMap(terms, (ref) => termSummary(store.artifacts, ref), { concurrency: TRANSFERS_AT_ONCE }),
    teacherStandings(
      store,
      state,
      teacher,
      terms.map(({ term }) => term),
    ),
    replyAdder(store, state, teacher),
  ]);
  return terms.map((rows, t) => ({
    term: rows.term,
    summary: summaries[t],
    sections: sectionsOf(rows, summaries[t]).map(withReply),
    standing: standings.find(({ term }) => term === rows.term) ?? null,
  }));
}

/** The published spelling of a teacher's id. Rejects an unknown one with its near matches, so it is for the office only. */
export async function knownTeacher(store: Reader, state: ProgrammeState, id: TeacherId): Promise<TeacherId> {
  const own = await listScores(store, state, { teacher: id });
  const known = (own.length > 0 ? own : await listScores(store, state)).map(({ teacher }) => teacher);
  return requireTeacher(id, known, `No score is published for the teacher "${id}".`);
}
