import { type TeacherFindings, teacherFindings } from '../../analysis/findings/teacher-findings.ts';
import { requireTeacher, type TeacherId } from '../../domain/teacher.ts';
import type { Term } from '../../domain/term.ts';
import type { ProgrammeState } from '../../store/programme-state.ts';
import type { Store } from '../../store/store.ts';
import { chooseTerm, publishedTerms } from './published-terms.ts';
import { loadResults } from './results.ts';
import { listScores } from './scores.ts';

/** The data of each teacher's page for a term, by default the latest. An unknown teacher is refused before any is made. */
export async function teacherPagesOf(
  store: Omit<Store, 'drops'>,
  state: ProgrammeState,
  only: { term?: Term; teachers?: TeacherId[] },
): Promise<{ term: Term; pages: Iterable<TeacherFindings> }> {
  const { term, ...run } = chooseTerm(await publishedTerms(store, state), only.term);
  const [history, results] = await Promise.all([listScores(store, state), loadResults(store.artifacts, run)]);
  const known = history.filter((score) => score.term === term).map(({ teacher }) => teacher);
  const teachers = only.teachers?.map((id) => requireTeacher(id, known, `${term} has no teacher "${id}".`));
  return { term, pages: teacherFindings(results, term, history, teachers) };
}
