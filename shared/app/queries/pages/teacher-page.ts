import { type TeacherPage, TREND_TERMS, teacherPageFrom } from '../../../analysis/feedback/teacher-page.ts';
import { type TeacherId, teacherKey } from '../../../domain/teacher.ts';
import { sameTerm, type Term } from '../../../domain/term.ts';
import type { ProgrammeState } from '../../../store/programme-state.ts';
import { releasedComments } from '../comments.ts';
import { teacherRecord } from '../terms.ts';
import { areOrdered, namesOf, type Reader, recordFrom, visibleTerms } from './records.ts';

/** The term at `position`, and the earlier ones that its trend covers. */
export function trendWindow<Ref>(refs: readonly Ref[], position: number): Ref[] {
  return refs.slice(Math.max(0, position + 1 - TREND_TERMS), position + 1);
}

/**
 * A teacher's page for `term`, by default their latest. It holds nothing from a term outside `terms`, if they are
 * given. Undefined if the teacher has no evaluation there.
 */
export async function teacherPageOf(
  store: Reader,
  state: ProgrammeState,
  teacher: TeacherId,
  { term, terms }: { term?: Term; terms?: readonly Term[] } = {},
): Promise<TeacherPage | undefined> {
  const visible = visibleTerms(state, terms);
  const own = await teacherRecord(
    store,
    state,
    teacher,
    visible.map((ref) => ref.term),
  );
  const now = term === undefined ? own.at(-1) : own.find((ref) => sameTerm(ref.term, term));
  if (!now) return undefined;
  const ordered = await areOrdered(store, state, visible);
  const window = ordered
    ? trendWindow(
        visible,
        visible.findIndex((ref) => ref.term === now.term),
      )
    : [now];
  const [record, names, comments] = await Promise.all([
    recordFrom(
      store,
      state,
      teacher,
      own.filter((rows) => window.some((ref) => ref.term === rows.term)),
    ),
    namesOf(store, state, [teacher]),
    releasedComments(store, state, now.term, [teacher]),
  ]);
  return teacherPageFrom(record, { name: names.get(teacherKey(teacher)), comments, ordered });
}
