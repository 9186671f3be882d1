import type { Scale } from '../scale.ts';
import type { Term } from '../term.ts';
import type { Columns } from './reading.ts';

/** The first and last terms in which something holds. */
export interface Period {
  from?: Term;
  until?: Term;
}

/** A header that means a question only in some terms, as a number does after renumbering. */
export interface DatedAlias extends Period {
  header: string;
}

/** What the programme says of one indicator. Outside its period it does not count. */
export interface Question extends Period {
  /** The indicator's name, which is also a header for it. */
  id: string;
  label?: string;
  /** Other headers for it. */
  aliases: (string | DatedAlias)[];
  /** Which values are better. */
  direction?: 'higher' | 'lower' | 'none';
  /** The best value, where it lies in the middle of the scale. */
  best?: number;
}

/** What the programme says of one kind of file. */
export interface Source {
  name: string;
  /** Patterns for the files' names, in which * stands for any text. */
  files: string[];
  /** A survey says which evaluations there are. The other kinds add to them. */
  kind?: 'survey' | 'indicators' | 'ratings' | 'roster';
  /** With `teacher`, a teacher's rows are averaged and go to all their sections. */
  join?: 'teacher' | 'section';
  /** These take the place of the programme's own, for these files. */
  columns?: Columns;
  scale?: Scale;
}

/** The keys of a programme that say how its files are joined. */
export interface SourceSettings {
  questions?: Question[];
  sources?: Source[];
  /** Lists of sections or courses that are one class, and are pooled. */
  crossListed?: string[][];
}
