import pMap from 'p-map';
import { type DepartmentPack, departmentPackFrom } from '../../../analysis/feedback/department-pack.ts';
import { sectionsOf } from '../../../analysis/feedback/sections.ts';
import { compareText, unique } from '../../../domain/common/collections.ts';
import { nameKey } from '../../../domain/common/names.ts';
import type { Score } from '../../../domain/score.ts';
import { sameTerm, type Term } from '../../../domain/term.ts';
import type { ProgrammeState } from '../../../store/programme-state.ts';
import { TRANSFERS_AT_ONCE } from '../../../store/term-data.ts';
import { chooseTerm } from '../published-terms.ts';
import { termStandings } from '../standings.ts';
import { publishedTerms, termRows, termScores } from '../terms.ts';
import { areOrdered, namesOf, type Reader, replyAdder, termSummary, visibleTerms } from './records.ts';
import { trendWindow } from './teacher-page.ts';

const departmentsIn = (scores: readonly Score[]) =>
  unique(scores.map(({ department }) => department))
    .filter(Boolean)
    .sort(compareText);

export async function departmentsOf(store: Reader, state: ProgrammeState, term: Term): Promise<string[]> {
  return departmentsIn(await termScores(store.artifacts, chooseTerm(publishedTerms(state), term)));
}

/**
 * A department's pack for `term`, by default the latest. It holds nothing from a term outside `terms`, if they are
 * given. Undefined if the department has no evaluation there.
 */
export async function departmentPackOf(
  store: Reader,
  state: ProgrammeState,
  wanted: string,
  { term, terms }: { term?: Term; terms?: readonly Term[] } = {},
): Promise<DepartmentPack | undefined> {
  const visible = visibleTerms(state, terms);
  const now = term === undefined ? visible.at(-1) : visible.find((ref) => sameTerm(ref.term, term));
  if (!now) return undefined;
  const rows = await termRows(store.artifacts, now);
  const known = departmentsIn(rows.scores);
  const department = known.includes(wanted) ? wanted : known.find((name) => nameKey(name) === nameKey(wanted));
  if (department === undefined) return undefined;
  const ordered = await areOrdered(store, state, visible);
  const members = unique(rows.scores.flatMap((score) => (score.department === department ? score.teacher : [])));
  const summarized = async (ref: typeof now) => ({ term: ref.term, summary: await termSummary(store.artifacts, ref) });
  const [summaries, all, withReply, names] = await Promise.all([
    pMap(ordered ? trendWindow(visible, visible.indexOf(now)) : [now], summarized, { concurrency: TRANSFERS_AT_ONCE }),
    termStandings(store, state, now.term, members),
    replyAdder(store, state),
    namesOf(store, state, members),
  ]);
  // A change is not claimed against a term that the viewer cannot see.
  const published = publishedTerms(state).map((ref) => ref.term);
  const isBeforeVisible = published[published.indexOf(now.term) - 1] === visible[visible.indexOf(now) - 1]?.term;
  const standings = isBeforeVisible ? all : all.map((standing) => ({ ...standing, change: null }));
  const sections = sectionsOf(rows, summaries[summaries.length - 1].summary).map(withReply);
  return departmentPackFrom(department, { terms: summaries, sections, standings, names, ordered });
}
