import { type Explanation, explainTeacher } from '../../../analysis/feedback/explanation.ts';
import type { TeacherId } from '../../../domain/teacher.ts';
import type { Term } from '../../../domain/term.ts';
import type { ProgrammeState } from '../../../store/programme-state.ts';
import { chooseTerm } from '../published-terms.ts';
import { termResults } from '../results.ts';
import { publishedTerms, teacherRecord } from '../terms.ts';
import { areOrdered, knownTeacher, type Reader, recordFrom } from './records.ts';

/** What lies behind a teacher's scores in `term`, by default their latest. `changes` sets indicators for a what-if. */
export async function explanationOf(
  store: Reader,
  state: ProgrammeState,
  id: TeacherId,
  { term, changes }: { term?: Term; changes?: ReadonlyMap<string, number> } = {},
): Promise<Explanation> {
  const teacher = await knownTeacher(store, state, id);
  const [published, own] = [publishedTerms(state), await teacherRecord(store, state, teacher)];
  const [results, record, ordered] = await Promise.all([
    termResults(store.artifacts, chooseTerm(published, term ?? own.at(-1)?.term)),
    recordFrom(store, state, teacher, own),
    areOrdered(store, state, published),
  ]);
  return explainTeacher(results, record, { changes, ordered });
}
