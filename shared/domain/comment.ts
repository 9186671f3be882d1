import type { TeacherId } from './teacher.ts';
import type { Term } from './term.ts';

/** What a student wrote about a class. Nothing in it leads back to that student's answers. */
export interface Comment {
  teacher: TeacherId;
  section: string;
  term: Term;
  /** The header of the column that held it. */
  question: string;
  text: string;
}
