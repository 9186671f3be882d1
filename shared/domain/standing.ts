import type { TeacherId } from './teacher.ts';
import type { Term } from './term.ts';

/**
 * A teacher's lasting level as of one term, pooled over their sections so far: a row of teachers.csv.
 * Only these columns may lie behind words such as "clearly higher", a shortlist or a ranking.
 */
export interface Standing {
  teacher: TeacherId;
  term: Term;
  /** Where most of this term's evidence comes from. */
  department: string;
  /** The evidence so far. `responses` is null if no section counted any. */
  terms: number;
  sections: number;
  responses: number | null;
  /** On the score's scale. */
  standing: number;
  /** A 90% interval. Null, like all that follows, where fewer than six teachers have scores. */
  low: number | null;
  high: number | null;
  /** What a typical teacher gets in classes of the same sizes and departments. */
  expected: number | null;
  comparison: 'above' | 'below' | 'in line' | null;
  /** This term against the teacher's earlier ones. Null in their first, or if the order of terms is unknown. */
  change: 'higher' | 'lower' | 'steady' | null;
}
