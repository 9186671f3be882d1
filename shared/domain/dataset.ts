import type { Scale } from './scale.ts';
import type { TeacherId } from './teacher.ts';
import type { Term } from './term.ts';

export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

/** The term of a drop for which nobody named one. */
export const UNDATED = 'undated';

/** One teacher, or one teacher's section, in one term. Text that the file does not give is ''. */
export interface Evaluation {
  teacher: TeacherId;
  section: string;
  term: Term;
  department: string;
  responses: number | null;
  enrolled: number | null;
  /** One per indicator of the dataset. */
  values: (number | null)[];
  /** Standard deviations over the students' responses, where the file has a row for each. */
  spread?: (number | null)[];
  rating: number | string | null;
  /** Each expert's rating, where several gave one. */
  panel?: (number | string)[];
  /** One per audited attribute of the dataset. */
  attributes: string[];
  /** Why this evaluation gets no score and teaches no model. */
  withheld?: string;
}

export interface Indicator {
  name: string;
  /** Declared by the programme, or the customary scale that holds the values; null for counts and the like. */
  scale: Scale | null;
}

export type RatingKind = { kind: 'number'; scale: Scale } | { kind: 'grade' /** Worst first. */; grades: string[] };

export interface ColumnRole {
  column: string;
  role: string;
  reason?: string;
}

/** What a drop's cells showed about one column, beyond the evaluations' values. */
export interface Evidence {
  /** The scale that answer words or percent signs imply. */
  scale?: Scale;
  /** The range of the single responses behind the averages. */
  range?: Scale;
  /** The number that each answer word was read as. */
  words?: [word: string, value: number][];
}

/** What merging needs to know about how a drop was read. */
export interface Reading {
  /** What the rows of one evaluation are. */
  rows: 'evaluations' | 'responses' | 'experts';
  indicators: Evidence[];
  rating: Evidence;
  /** The notes about the file, as opposed to those about the data as a whole. */
  notes: string[];
}

/** Clean evaluations, ordered by term, teacher and section. Plain data, so that it can be stored. */
export interface Dataset {
  indicators: Indicator[];
  /** Null when nobody is rated. */
  rating: RatingKind | null;
  /** The names of the audited attributes. */
  attributes: string[];
  evaluations: Evaluation[];
  columns: ColumnRole[];
  /** What intake did that a reader should know, as sentences that name no teacher. */
  notes: string[];
  /** Agreement between experts who rated the same teachers. */
  agreement?: { kappa: number; raters: number; evaluations: number };
  /** Only on the dataset of a single drop. */
  reading?: Reading;
}
