import type { Comment } from '../../domain/comment.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { ratedByNote, ratedByOf } from '../../domain/programme/rated-by.ts';
import type { Term } from '../../domain/term.ts';
import { intakeSettings } from '../programme/settings.ts';
import { type Drop, namesOf, readingOf } from './align.ts';
import { combine, type JoinSettings } from './combine.ts';
import { poolCrossListed } from './cross-listed.ts';
import { evaluationKey } from './identity.ts';
import { joinSources } from './join-sources.ts';
import { personKeyReader, type Unmatched } from './match.ts';
import { absentQuestionNotes, resolveQuestions } from './questions.ts';
import {
  isRatedByStudents,
  isStudentSurvey,
  rankSources,
  type SourceData,
  withDistinctIndicators,
  withOneKindOfRating,
} from './ranking.ts';
import { applyRoster, type Roster, rosterInForce } from './rosters.ts';
import { groupSources, keepNewest, kindOf, type Replacement } from './sources.ts';
import { splitTeams, teamReader } from './teams.ts';
import { hideThinRatings, markRepeatedRatings } from './term-ratings.ts';
import { withoutThinAnswers } from './withhold.ts';

export interface JoinedTerm {
  /** Without evaluations while the term has only ratings or a roster. */
  dataset: Dataset;
  /** Those of the evaluations that get a score, in the order of their text. */
  comments: Comment[];
  replaced: Replacement[];
  unmatched: Unmatched[];
  /** The dataset's notes, without those that a single file's receipt has anyway. */
  notes: string[];
}

/** The programme's settings, with the scales that it declares for these sources. */
export function joinSettings(programme: Programme, sources: readonly SourceData[] = []): JoinSettings {
  const { fixedScales, minResponseRate } = programme;
  const scales = sources.flatMap(({ declared, dataset }) =>
    declared?.scale ? dataset.indicators.map(({ name }) => [name, declared.scale]) : [],
  );
  const ratingScale = sources.find(({ declared, dataset }) => declared?.scale && dataset.rating)?.declared?.scale;
  const declared = {
    ...programme,
    scales: { ...Object.fromEntries(scales), ...programme.scales },
    ratingScale: ratingScale ?? programme.ratingScale,
  };
  return { ...intakeSettings(declared), fixedScales, minResponseRate };
}

/** Each drop's rows for the term, by question id and with a row per teacher. */
function sharesOf(term: Term, drops: readonly Drop[], roster: Roster, programme: Programme): Drop[] {
  const shares = drops.flatMap(({ name, dataset }) => {
    const evaluations = dataset.evaluations.filter((one) => one.term === term);
    const comments = dataset.comments?.filter((one) => one.term === term);
    return evaluations.length > 0 ? { name, dataset: { ...dataset, evaluations, comments } } : [];
  });
  const rows = [...shares.flatMap(({ dataset }) => dataset.evaluations), ...roster.people];
  const membersOf = teamReader(rows.map(({ teacher }) => teacher));
  return shares.map((share) => ({
    name: share.name,
    dataset: splitTeams(resolveQuestions(share, term, programme), membersOf),
  }));
}

/** Each source as one dataset, in which a newer file's evaluation has replaced an older one's. */
function uniteSources(shares: readonly Drop[], programme: Programme) {
  const replaced: Replacement[] = [];
  const sources = groupSources(shares, programme).map(({ declared, drops }): SourceData => {
    const newest = keepNewest(drops);
    replaced.push(...newest.replaced);
    const source = { declared, files: newest.current.map(({ name }) => name), dataset: newest.current[0].dataset };
    if (newest.current.length > 1) {
      return { ...source, dataset: combine(newest.current, joinSettings(programme, [source])).dataset };
    }
    // A file may be rated in other terms only.
    const isRated = source.dataset.evaluations.some(({ rating }) => rating !== null);
    return isRated ? source : { ...source, dataset: { ...source.dataset, rating: null } };
  });
  return { sources: withOneKindOfRating(sources, programme), replaced };
}

function shownComments({ comments = [], evaluations }: Dataset): Comment[] {
  if (comments.length === 0) return [];
  const scored = new Set(evaluations.filter(({ withheld }) => !withheld).map(evaluationKey));
  return comments.filter((comment) => scored.has(evaluationKey(comment)));
}

/**
 * Joins one term's files. `drops` are in the order in which they were accepted, and include every roster that counts.
 * Their rows for other terms are passed over. Only corrections depend on that order.
 */
export function joinTerm(term: Term, drops: readonly Drop[], programme: Programme): JoinedTerm {
  const rosters = drops.filter(({ dataset }) => kindOf(dataset) === 'roster');
  const roster = rosterInForce(rosters, programme, term);
  const { sources, replaced } = uniteSources(sharesOf(term, drops, roster, programme), programme);
  const { main, others } = rankSources(sources, programme);
  if (main.length === 0) {
    const notes = sources.length > 0 ? [`Nothing is scored for ${term} until its survey arrives.`] : [];
    return { dataset: combine([], joinSettings(programme)).dataset, comments: [], replaced, unmatched: [], notes };
  }

  const ranked = withDistinctIndicators([...main, ...others]);
  const settings = joinSettings(programme, ranked);
  const context = { term, programme, settings, keyOf: personKeyReader(roster.people) };
  const joined =
    ranked.length > 1
      ? joinSources(ranked.slice(0, main.length), ranked.slice(main.length), context)
      : { dataset: ranked[0].dataset, ratedOnce: new Set<string>(), unmatched: [] };
  const staffed = applyRoster(
    joined.dataset,
    roster,
    term,
    main.flatMap(({ files }) => files),
  );
  const pooled = poolCrossListed(staffed.dataset, programme.crossListed);
  const surveyed = ranked.filter((source, i) => i < main.length || isStudentSurvey(source, programme));
  const sound = withoutThinAnswers(
    pooled,
    surveyed.flatMap((source) => namesOf(source.dataset)),
    programme.minResponses,
  );
  const { comments, ...dataset } = combine([{ name: term, dataset: sound }], settings).dataset;

  dataset.notes.push(...absentQuestionNotes(dataset, settings.listed, term, programme));
  const rated = ranked.filter((source) => source.dataset.rating);
  // A sheet of its own is a panel's, however many of the survey's teachers it rates.
  if (rated.some((source) => source !== ranked[0] && !isRatedByStudents(source, programme))) dataset.ratedBy = 'panel';
  const ratedBy = ratedByOf(dataset, programme);
  if (ratedBy) dataset.notes.push(ratedByNote(ratedBy, programme));
  if (ratedBy === 'panel') markRepeatedRatings(dataset.evaluations, joined.ratedOnce);
  else hideThinRatings(dataset.evaluations, programme.minResponses);
  const fileNotes = new Set(drops.flatMap((drop) => readingOf(drop.dataset).notes));
  return {
    dataset: { ...dataset, ratedBy: ratedBy ?? undefined },
    comments: shownComments({ ...dataset, comments }),
    replaced,
    unmatched: [...joined.unmatched, ...staffed.unmatched].filter(({ who }) => who.length > 0),
    notes: dataset.notes.filter((note) => !fileNotes.has(note)),
  };
}
