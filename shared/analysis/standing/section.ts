import type { Score } from '../../domain/score.ts';
import type { Term } from '../../domain/term.ts';
import { mean } from '../../numerics/stats.ts';

/** What a standing needs of one scored evaluation. No audited attribute is among it. */
export interface ScoredSection extends Pick<Score, 'teacher' | 'department' | 'responses'> {
  enrolled: number | null;
  score: number;
}

export interface TermSections {
  term: Term;
  sections: ScoredSection[];
}

/** Leaves out what has no score: withheld and excluded evaluations, and categories. */
export function scoredSections(scores: readonly Score[]): ScoredSection[] {
  return scores.flatMap(({ teacher, department, responses, enrolled = null, score }) =>
    score === null ? [] : { teacher, department, responses, enrolled, score },
  );
}

export const meanScore = (sections: ScoredSection[]) => mean(sections.map(({ score }) => score));
