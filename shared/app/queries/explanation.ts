import { type Explanation, explainTeacher } from '../../analysis/explain/teacher.ts';
import { requireTeacher, sameTeacher, type TeacherId } from '../../domain/teacher.ts';
import type { Term } from '../../domain/term.ts';
import type { ProgrammeState } from '../../store/programme-state.ts';
import type { Store } from '../../store/store.ts';
import { chooseTerm, publishedTerms } from './published-terms.ts';
import { loadResults } from './results.ts';
import { listScores } from './scores.ts';

/** What lies behind a teacher's scores in `term`, by default their latest. `changes` sets indicators for a what-if. */
export async function explanationOf(
  store: Omit<Store, 'drops'>,
  state: ProgrammeState,
  id: TeacherId,
  { term, changes = new Map() }: { term?: Term; changes?: ReadonlyMap<string, number> } = {},
): Promise<Explanation> {
  const scores = await listScores(store, state);
  const known = scores.map(({ teacher }) => teacher);
  const teacher = requireTeacher(id, known, `No score is published for the teacher "${id}".`);
  const history = scores.filter((score) => sameTeacher(score.teacher, teacher));
  const published = chooseTerm(await publishedTerms(store, state), term ?? history.at(-1)?.term);
  return explainTeacher(await loadResults(store.artifacts, published), teacher, published.term, history, changes);
}
