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
  /** Null when it is withheld, and for categories. */
  score: number | null;
  /** Null without a score, and for students' answers that nobody counted. */
  low: number | null;
  high: number | null;
  /** Null when it is withheld, and for a numeric score without bands. */
  grade: string | null;
  /** Null when the score is withheld, since so few answers could be traced to their students. */
  rating: number | string | null;
  /** `observed`, `mean`, `fce`, or the winning family's name. */
  method: string;
  /** `scored`, or why the score is withheld. */
  status: string;
  /** The value of the model that was learned from ratings, if there is one. */
  predicted?: number | null;
  /** Why the score deserves care, or ''. */
  caution?: string;
  /** Fuzzy comprehensive evaluation's membership in each grade, best first. */
  membership?: number[];
}
