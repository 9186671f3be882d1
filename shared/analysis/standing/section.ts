import type { Score } from '../../domain/score.ts';

/** What a standing needs of one scored evaluation. No audited attribute is among it. */
export interface ScoredSection extends Pick<Score, 'teacher' | 'term' | 'department' | 'responses'> {
  enrolled: number | null;
  score: number;
}
