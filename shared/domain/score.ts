import type { TeacherId } from './teacher.ts';
import type { Term } from './term.ts';

/** One evaluation's result: a row of scores.csv and an item of the table. */
export interface Score {
  teacher: TeacherId;
  section: string;
  term: Term;
  department: string;
  course?: string;
  responses: number | null;
  enrolled?: number | null;
  /** Null, like `low`, `high` and `grade`, when the score is withheld. */
  score: number | null;
  low: number | null;
  high: number | null;
  grade: string | null;
  rating: number | string | null;
  /** The winning family's name, or `fce`. */
  method: string;
  /** `scored`, or why the score is withheld. */
  status: string;
  /** The model's value, whatever the method. */
  predicted?: number | null;
  /** Why the score deserves care, or ''. */
  caution?: string;
  /** Fuzzy comprehensive evaluation's membership in each grade, best first. */
  membership?: number[];
}
