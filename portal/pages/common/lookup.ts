/** Finds what an address names, within what the visit may see. */
import { type PublishedTerm, teacherRecord } from '../../../shared/app/queries/terms.ts';
import { UNDATED } from '../../../shared/domain/dataset.ts';
import type { EvaluationRef } from '../../../shared/domain/reply.ts';
import type { Score } from '../../../shared/domain/score.ts';
import type { Term } from '../../../shared/domain/term.ts';
import { findTerm, type TermPointer } from '../../../shared/store/programme-state.ts';
import { type RunRecord, readRun } from '../../../shared/store/run-records.ts';
import { NotFound, parameter, type Visit } from '../../core/route.ts';

export const visibleTerms = ({ terms }: Visit): Term[] => terms.map(({ term }) => term);

export function namedTerm({ state, target }: Visit): TermPointer {
  const pointer = findTerm(state, target.term ?? '');
  if (!pointer) throw new NotFound('There is no such term.');
  return pointer;
}

/** The term named, or else the latest. */
export function publishedTerm({ terms, target }: Visit): PublishedTerm {
  const found = terms.findLast(({ term }) => (target.term ?? term) === term);
  if (!found) throw new NotFound(target.term ? 'That term has no scores.' : 'No term has scores yet.');
  return found;
}

export async function namedScore(visit: Visit): Promise<Score> {
  const { teacher = '', term } = visit.target;
  const section = parameter(visit, 'section') ?? '';
  const terms = visibleTerms(visit).filter((visible) => visible === term);
  const [record] = await teacherRecord(visit.store, visit.state, teacher, terms);
  const score = record?.scores.find((candidate) => candidate.section === section);
  if (!score) throw new NotFound('There is no such evaluation.');
  return score;
}

export const isExcluded = ({ status }: Score) => status.startsWith('excluded: ');

export function namedRun(visit: Visit): string {
  const run = parameter(visit, 'run') ?? '';
  if (!/^[\w-]{1,80}$/.test(run)) throw new NotFound('There is no such run.');
  return run;
}

/** A run that has scores and a report, whether or not they were published. */
export const hasScores = ({ counts, status }: RunRecord) => counts !== undefined && status !== 'failed';

export async function scoredRun(visit: Visit): Promise<RunRecord> {
  const record = await readRun(visit.store.table, { programme: visit.programme, run: namedRun(visit) });
  if (!record || !hasScores(record)) throw new NotFound('That run has no scores.');
  return record;
}

export const termName = (term: Term) => (term === UNDATED ? 'Undated' : term);

export const evaluationName = ({ section, term }: EvaluationRef) =>
  [section, termName(term)].filter(Boolean).join(', ');
