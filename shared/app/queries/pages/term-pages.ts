/** All the teachers' pages of a term, a batch at a time, so that memory does not grow with their number. */
import { byTeacher } from '../../../analysis/feedback/peers.ts';
import type { TeacherTerm } from '../../../analysis/feedback/record.ts';
import { type Section, sectionsOf } from '../../../analysis/feedback/sections.ts';
import { type TeacherPage, teacherPageFrom } from '../../../analysis/feedback/teacher-page.ts';
import type { TermRef } from '../../../domain/run/run.ts';
import { type TeacherId, type TeacherKey, teacherKey } from '../../../domain/teacher.ts';
import type { Term } from '../../../domain/term.ts';
import type { Artifacts } from '../../../store/artifacts.ts';
import type { ProgrammeState } from '../../../store/programme-state.ts';
import { releasedComments } from '../comments.ts';
import { peopleOf } from '../roster.ts';
import { runStandings, termStandings } from '../standings.ts';
import { publishedTerms, termChunk, termHeader, termScores } from '../terms.ts';
import { areOrdered, namesOf, type Reader, replyAdder, termSummary } from './records.ts';
import { trendWindow } from './teacher-page.ts';

/** Every batch reads the earlier terms' scores again, so batches should not be small. */
const CHUNKS_PER_BATCH = 4;

/** `term` is a position among the run's terms. */
export interface PageBatch {
  term: number;
  part: number;
}

export async function pageBatchCount(artifacts: Artifacts, ref: TermRef): Promise<number> {
  return Math.ceil((await termHeader(artifacts, ref)).chunks / CHUNKS_PER_BATCH);
}

async function batchSections(artifacts: Artifacts, ref: TermRef, batch: number): Promise<Section[]> {
  const [{ chunks }, summary] = await Promise.all([termHeader(artifacts, ref), termSummary(artifacts, ref)]);
  const sections: Section[] = [];
  for (let chunk = batch * CHUNKS_PER_BATCH; chunk < Math.min(chunks, (batch + 1) * CHUNKS_PER_BATCH); chunk++) {
    for (const section of sectionsOf(await termChunk(artifacts, ref, chunk), summary)) sections.push(section);
  }
  return sections;
}

/** A trend needs an earlier term's scores, and not its answers. */
async function earlierSections(artifacts: Artifacts, ref: TermRef, teachers: TeacherId[]): Promise<Section[]> {
  const scores = await termScores(artifacts, ref, teachers);
  return scores.map((score) => ({ ...score, enrolled: score.enrolled ?? null, answers: [] }));
}

function standingsIn(store: Reader, state: ProgrammeState, ref: TermRef, teachers: TeacherId[]) {
  const isPublished = publishedTerms(state).some(({ term, run }) => term === ref.term && run === ref.run);
  return isPublished ? termStandings(store, state, ref.term, teachers) : runStandings(store, ref, ref.term, teachers);
}

/** One batch of `term`'s pages. `refs` are all the programme's terms, oldest first; some may be an unpublished run's. */
export async function* teacherPagesIn(
  store: Reader,
  state: ProgrammeState,
  refs: readonly TermRef[],
  term: Term,
  batch: number,
): AsyncIterable<TeacherPage> {
  const position = refs.findIndex((ref) => ref.term === term);
  const now = refs[position];
  const sections = await batchSections(store.artifacts, now, batch);
  const teachers = byTeacher(sections).map(([{ teacher }]) => teacher);
  const records = new Map<TeacherKey, TeacherTerm[]>(teachers.map((teacher) => [teacherKey(teacher), []]));
  const [ordered, withReply, names, comments] = await Promise.all([
    areOrdered(store, state, refs),
    replyAdder(store, state),
    namesOf(store, state, teachers),
    releasedComments(store, state, term, teachers),
  ]);
  for (const ref of ordered ? trendWindow(refs, position) : [now]) {
    const [own, summary, all] = await Promise.all([
      ref === now ? sections.map(withReply) : earlierSections(store.artifacts, ref, teachers),
      termSummary(store.artifacts, ref),
      standingsIn(store, state, ref, teachers),
    ]);
    const standings = new Map(all.map((standing) => [teacherKey(standing.teacher), standing]));
    for (const theirs of byTeacher(own)) {
      const key = teacherKey(theirs[0].teacher);
      records.get(key)?.push({ term: ref.term, summary, sections: theirs, standing: standings.get(key) ?? null });
    }
  }
  const written = Map.groupBy(comments, ({ teacher }) => teacherKey(teacher));
  for (const [key, record] of records) {
    yield teacherPageFrom(record, { name: names.get(key), comments: written.get(key), ordered });
  }
}

/** Every page of a published term. */
export async function* allTeacherPages(store: Reader, state: ProgrammeState, ref: TermRef): AsyncIterable<TeacherPage> {
  const batches = await pageBatchCount(store.artifacts, ref);
  for (let batch = 0; batch < batches; batch++) {
    yield* teacherPagesIn(store, state, publishedTerms(state), ref.term, batch);
  }
}

export interface TermTeacher {
  teacher: TeacherId;
  /** From the roster, or ''. */
  name: string;
  email: string;
  /** Those in which they have a section, the one with most sections first. */
  departments: string[];
}

/** Everyone who has a page in the term. */
export async function termTeachers(store: Reader, state: ProgrammeState, ref: TermRef): Promise<TermTeacher[]> {
  const [scores, people] = await Promise.all([termScores(store.artifacts, ref), peopleOf(store, state)]);
  const roster = new Map(people.map((person) => [teacherKey(person.teacher), person]));
  return byTeacher(scores).map((own) => {
    const [{ teacher }] = own;
    const { name = '', email = '' } = roster.get(teacherKey(teacher)) ?? {};
    const bySize = [...Map.groupBy(own, ({ department }) => department)].sort(([, a], [, b]) => b.length - a.length);
    return { teacher, name, email, departments: bySize.map(([department]) => department).filter(Boolean) };
  });
}
