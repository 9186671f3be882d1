/** Teachers' standings. One that an earlier term's change has outdated is worked out again, so none is ever stale. */
import pMap from 'p-map';
import { scoredSections } from '../../analysis/standing/section.ts';
import { standingsOf } from '../../analysis/standing/standings.ts';
import { nameKey } from '../../domain/common/names.ts';
import type { RunRef, TermRef } from '../../domain/run/run.ts';
import type { Standing } from '../../domain/standing.ts';
import type { TeacherId } from '../../domain/teacher.ts';
import type { Term } from '../../domain/term.ts';
import { runKeys, termFolder } from '../../store/keys.ts';
import type { ProgrammeState } from '../../store/programme-state.ts';
import { STANDING_BASIS } from '../../store/standing/standing-basis.ts';
import { readStanding, readStandings } from '../../store/standing/standing-items.ts';
import type { Store } from '../../store/store.ts';
import { chooseTerm } from './published-terms.ts';
import type { ScoreFilter } from './scores.ts';
import { StandingHistory } from './standing-history.ts';
import { publishedTerms, teacherRecord } from './terms.ts';

type Reader = Omit<Store, 'drops'>;

const READS_AT_ONCE = 16;
const FEW = 0.05;

function historyOf({ artifacts }: Reader, state: ProgrammeState): StandingHistory {
  const terms = publishedTerms(state);
  return new StandingHistory(artifacts, terms, async () => {
    return (await artifacts.read(runKeys(terms[terms.length - 1]).manifest)).programme;
  });
}

async function recomputed(
  history: StandingHistory,
  ref: TermRef,
  sectionsOf = history.sectionsOf,
): Promise<Standing[]> {
  const model = await history.modelFor(ref, (await history.basisOf(ref))?.model);
  return standingsOf(await history.upTo(ref, sectionsOf), model, (await history.outlineOf(ref)).scale);
}

/** The stored rows of at least these teachers. Reading them one by one pays only while they are few of the term's. */
async function storedRows(
  { artifacts, table }: Reader,
  ref: TermRef,
  teachers?: readonly TeacherId[],
): Promise<Standing[]> {
  const basis = teachers && (await artifacts.find(STANDING_BASIS.at(termFolder(ref))));
  if (!basis || teachers.length > FEW * basis.sections) return readStandings(table, ref);
  const readOne = async (teacher: TeacherId) => (await readStanding(table, ref, teacher)) ?? [];
  return (await pMap(teachers, readOne, { concurrency: READS_AT_ONCE })).flat();
}

async function standingsIn(store: Reader, history: StandingHistory, ref: TermRef, teachers?: readonly TeacherId[]) {
  return (await history.isCurrent(ref)) ? storedRows(store, ref, teachers) : recomputed(history, ref);
}

/** One published term's standings, by teacher. Given `teachers`, it may leave the others out. */
export function termStandings(
  store: Reader,
  state: ProgrammeState,
  term: Term,
  teachers?: readonly TeacherId[],
): Promise<Standing[]> {
  return standingsIn(store, historyOf(store, state), chooseTerm(publishedTerms(state), term), teachers);
}

/** One teacher's standing in each published term in which they have a score, or in those of `terms`, oldest first. */
export async function teacherStandings(
  store: Reader,
  state: ProgrammeState,
  teacher: TeacherId,
  terms?: readonly Term[],
): Promise<Standing[]> {
  const history = historyOf(store, state);
  let record: ReturnType<typeof teacherRecord> | undefined;
  const ownSections = async (ref: TermRef) => {
    record ??= teacherRecord(store, state, teacher);
    return scoredSections((await record).find(({ term }) => term === ref.term)?.scores ?? []);
  };
  const standingIn = async (ref: TermRef) => {
    if (await history.isCurrent(ref)) return (await readStanding(store.table, ref, teacher)) ?? [];
    return (await ownSections(ref)).length > 0 ? recomputed(history, ref, ownSections) : [];
  };
  const wanted = publishedTerms(state).filter(({ term }) => terms?.includes(term) ?? true);
  return (await pMap(wanted, standingIn, { concurrency: READS_AT_ONCE })).flat();
}

/** The published standings, by term (oldest first) and teacher. */
export async function listStandings(
  store: Reader,
  state: ProgrammeState,
  { term, department, teacher }: ScoreFilter = {},
): Promise<Standing[]> {
  const [published, history] = [publishedTerms(state), historyOf(store, state)];
  const refs = term === undefined ? published : [chooseTerm(published, term)];
  const found =
    teacher === undefined
      ? (await pMap(refs, (ref) => standingsIn(store, history, ref), { concurrency: 2 })).flat()
      : await teacherStandings(
          store,
          state,
          teacher,
          refs.map((ref) => ref.term),
        );
  return found.filter((standing) => department === undefined || nameKey(standing.department) === nameKey(department));
}

/** What a run's standing step stored, published or not: for all the run's terms, or as `termStandings` for one. */
export async function runStandings(
  store: Reader,
  ref: RunRef,
  term?: Term,
  teachers?: readonly TeacherId[],
): Promise<Standing[]> {
  const terms = term === undefined ? (await store.artifacts.read(runKeys(ref).manifest)).terms : [term];
  return (await pMap(terms, (one) => storedRows(store, { ...ref, term: one }, teachers), { concurrency: 2 })).flat();
}
