import { matchQuestions } from '../../domain/programme/question.ts';
import { scoreScale } from '../../domain/rating.ts';
import { isSameScale } from '../../domain/scale.ts';
import type { Standing } from '../../domain/standing.ts';
import type { Term } from '../../domain/term.ts';
import { type Outcome, outcomeOf, type TeacherTerm } from './record.ts';
import type { Scoring, TermSummary } from './term-summary.ts';

/** What makes a term unlike the one before it in a trend. */
export interface Break {
  /** The labels of the questions that are new, and of those that are no longer asked. */
  added: string[];
  dropped: string[];
  /** Whether the method or the scale of the scores is another. */
  rescored: boolean;
}

export interface TrendTerm {
  term: Term;
  scoring: Scoring;
  break: Break | null;
  /** Whether its scores are on the scale of the trend's last term, and so can be drawn with them. */
  onScale: boolean;
}

export interface TrendPoint extends TrendTerm, Outcome {
  standing: Standing | null;
}

const haveSameScale = (a: Scoring, b: Scoring) =>
  a.rating.kind === b.rating.kind && isSameScale(scoreScale(a.rating), scoreScale(b.rating));

/** Students' own ratings mean the same, whatever model stands in for the classes that were not asked. */
const sourceOf = ({ kind, ratedBy }: Scoring) => (kind !== 'fce' && ratedBy === 'students' ? ratedBy : kind);

function breakBetween(before: TermSummary, after: TermSummary): Break | null {
  const onlyIn = (a: TermSummary, b: TermSummary) => {
    const [own, others] = [a, b].map(({ questions }) => questions.map(({ name }) => name));
    const matches = matchQuestions(own, others);
    return a.questions.filter((_, q) => matches[q] < 0).map(({ label }) => label);
  };
  const [added, dropped] = [onlyIn(after, before), onlyIn(before, after)];
  const rescored =
    sourceOf(before.scoring) !== sourceOf(after.scoring) || !haveSameScale(before.scoring, after.scoring);
  return rescored || added.length + dropped.length > 0 ? { added, dropped, rescored } : null;
}

/** `terms` are oldest first. */
export function trendTerms(terms: readonly { term: Term; summary: TermSummary }[]): TrendTerm[] {
  return terms.map(({ term, summary }, t) => ({
    term,
    scoring: summary.scoring,
    break: t > 0 ? breakBetween(terms[t - 1].summary, summary) : null,
    onScale: haveSameScale(summary.scoring, terms[terms.length - 1].summary.scoring),
  }));
}

/** A change is claimed only if the record has the teacher's term before it, which a reader may not be allowed to see. */
function standingAt(record: readonly TeacherTerm[], position: number): Standing | null {
  const { standing } = record[position];
  const before = record.slice(0, position).findLast((own) => own.standing)?.standing;
  return standing && (!before || before.terms < standing.terms - 1) ? { ...standing, change: null } : standing;
}

/** A point for each term of the record, also for one in which every score was withheld. */
export function trendOf(record: readonly TeacherTerm[]): TrendPoint[] {
  return trendTerms(record).map((point, t) => ({
    ...point,
    ...outcomeOf(record[t].sections, point.scoring),
    standing: standingAt(record, t),
  }));
}
