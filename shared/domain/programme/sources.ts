import type { Term } from '../term.ts';

/** What the programme says of one indicator. */
export interface Question {
  /** The indicator's name, which is also a header for it. */
  id: string;
  label?: string;
  /** Other headers for it. */
  aliases: string[];
  /** Which values are better. */
  direction?: 'higher' | 'lower' | 'none';
  /** The best value, where it lies in the middle of the scale. */
  best?: number;
  /** The first and last terms in which it counts. */
  from?: Term;
  until?: Term;
}

/** The keys of a programme that say how its files are joined. */
export interface SourceSettings {
  questions?: Question[];
}
