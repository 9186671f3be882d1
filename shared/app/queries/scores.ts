import pMap from 'p-map';
import { nameKey } from '../../domain/common/names.ts';
import type { Score } from '../../domain/score.ts';
import { sameTeacher, type TeacherId } from '../../domain/teacher.ts';
import type { Term } from '../../domain/term.ts';
import type { ProgrammeState } from '../../store/programme-state.ts';
import { publishedScores } from '../../store/score-items.ts';
import type { Store } from '../../store/store.ts';
import { chooseTerm, publishedTerms } from './published-terms.ts';

const TERMS_AT_ONCE = 8;

export interface ScoreFilter {
  term?: Term;
  department?: string;
  teacher?: TeacherId;
}

/** The published scores, by term (oldest first), teacher and section. */
export async function listScores(
  store: Omit<Store, 'drops'>,
  state: ProgrammeState,
  { term, department, teacher }: ScoreFilter = {},
): Promise<Score[]> {
  const published = await publishedTerms(store, state);
  const terms = term === undefined ? published : [chooseTerm(published, term)];
  const byTerm = await pMap(terms, (one) => publishedScores(store.table, state, { term: one.term }), {
    concurrency: TERMS_AT_ONCE,
  });
  return byTerm
    .flat()
    .filter((score) => teacher === undefined || sameTeacher(score.teacher, teacher))
    .filter((score) => department === undefined || nameKey(score.department) === nameKey(department));
}
