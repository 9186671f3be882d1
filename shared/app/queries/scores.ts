import pMap from 'p-map';
import { nameKey } from '../../domain/common/names.ts';
import { replyFinder } from '../../domain/reply.ts';
import type { Score } from '../../domain/score.ts';
import type { TeacherId } from '../../domain/teacher.ts';
import type { Term } from '../../domain/term.ts';
import { listReplies } from '../../store/portal/replies.ts';
import type { ProgrammeState } from '../../store/programme-state.ts';
import type { Store } from '../../store/store.ts';
import { chooseTerm } from './published-terms.ts';
import { publishedTerms, teacherRecord, termScores } from './terms.ts';

const TERMS_AT_ONCE = 8;

export interface ScoreFilter {
  term?: Term;
  department?: string;
  teacher?: TeacherId;
}

export interface RepliedScore extends Score {
  /** The teacher's own words about the section, if they have written any. */
  reply?: string;
}

/** The published scores, by term (oldest first), teacher and section. */
export async function listScores(
  store: Omit<Store, 'drops'>,
  state: ProgrammeState,
  { term, department, teacher }: ScoreFilter = {},
): Promise<RepliedScore[]> {
  const published = publishedTerms(state);
  const refs = term === undefined ? published : [chooseTerm(published, term)];
  const byTerm =
    teacher === undefined
      ? await pMap(refs, (ref) => termScores(store.artifacts, ref), { concurrency: TERMS_AT_ONCE })
      : (
          await teacherRecord(
            store,
            state,
            teacher,
            refs.map((ref) => ref.term),
          )
        ).map(({ scores }) => scores);
  const replyTo = replyFinder(await listReplies(store.table, state.programme, teacher));
  return byTerm
    .flat()
    .filter((score) => department === undefined || nameKey(score.department) === nameKey(department))
    .map((score) => {
      const reply = replyTo(score);
      return reply ? { ...score, reply: reply.text } : score;
    });
}
