/** One teacher's results, term by term. */

import { unique } from '../../domain/common/collections.ts';
import type { RatingKind } from '../../domain/dataset.ts';
import { bandOf } from '../../domain/rating.ts';
import type { Standing } from '../../domain/standing.ts';
import type { Term } from '../../domain/term.ts';
import type { Comparison } from './advice.ts';
import { type PeerGroup, peerGroupOf } from './peers.ts';
import { meanByResponses, pooledAnswers, responseRate, totalResponses } from './pooling.ts';
import { isScored, type Section } from './sections.ts';
import type { Scoring, TermSummary } from './term-summary.ts';

export interface RepliedSection extends Section {
  /** The teacher's own words about it. */
  reply?: { text: string; at: string };
}

export interface TeacherTerm {
  term: Term;
  summary: TermSummary;
  /** At least one. */
  sections: RepliedSection[];
  standing: Standing | null;
}

export interface GradeCount {
  grade: string;
  sections: number;
}

/** A teacher's scored sections of one term, taken together. */
export interface Outcome {
  sections: number;
  responses: number | null;
  responseRate: number | null;
  score: number | null;
  /** The means of the sections' bounds. One teacher's errors go together, so the interval does not narrow. */
  low: number | null;
  high: number | null;
  /** The band of a numeric score, or else each grade word that a section got. Best first. */
  grades: GradeCount[];
  /** The mean of the numeric ratings, and those that are words. */
  rating: number | null;
  ratingWords: GradeCount[];
  methods: string[];
  /** The distinct reasons for which other sections have no score. */
  withheld: string[];
}

function wordCounts(scored: readonly Section[], field: 'grade' | 'rating', kind: RatingKind): GradeCount[] {
  return (kind.kind === 'grade' ? kind.grades.toReversed() : [])
    .map((grade) => ({ grade, sections: scored.filter((section) => section[field] === grade).length }))
    .filter(({ sections }) => sections > 0);
}

function gradesOf(scored: readonly Section[], score: number | null, { rating, bands }: Scoring): Outcome['grades'] {
  if (rating.kind === 'number') {
    return score === null || bands.length === 0
      ? []
      : [{ grade: bandOf(score, rating.scale, bands), sections: scored.length }];
  }
  return wordCounts(scored, 'grade', rating);
}

export function outcomeOf(sections: readonly Section[], scoring: Scoring): Outcome {
  const scored = sections.filter(isScored);
  const [score, low, high] = (['score', 'low', 'high'] as const).map((field) =>
    meanByResponses(scored, (own) => own[field]),
  );
  return {
    sections: scored.length,
    responses: totalResponses(scored),
    responseRate: responseRate(scored),
    score,
    low,
    high,
    grades: gradesOf(scored, score, scoring),
    rating: meanByResponses(scored, ({ rating }) => (typeof rating === 'number' ? rating : null)),
    ratingWords: wordCounts(scored, 'rating', scoring.rating),
    methods: unique(scored.map(({ method }) => method)),
    withheld: unique(sections.filter((section) => !isScored(section)).map(({ status }) => status)),
  };
}

export interface PeerComparison extends Comparison {
  peers: PeerGroup['kind'];
}

/** One per department in which the teacher has a score, the one with most responses first. */
export function comparisonsOf({ sections, summary }: TeacherTerm): PeerComparison[] {
  return [...Map.groupBy(sections.filter(isScored), ({ department }) => department)]
    .sort(([, a], [, b]) => (totalResponses(b) ?? b.length) - (totalResponses(a) ?? a.length))
    .map(([department, own]) => {
      const { kind, averages } = peerGroupOf(summary.peerGroups, department);
      return { department, peers: kind, averages, answers: summary.questions.map((_, q) => pooledAnswers(own, q)) };
    });
}
