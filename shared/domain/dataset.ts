import type { Comment } from './comment.ts';
import type { Person } from './roster.ts';
import type { Scale } from './scale.ts';
import type { TeacherId } from './teacher.ts';
import type { Term } from './term.ts';

export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

/** The term of a drop for which nobody named one. */
export const UNDATED = 'undated';

/** How many students gave each answer, by ascending answer. */
export type AnswerCounts = [answer: number, students: number][];

/** The same pairs one after another. A large term has millions of them, too many to store as an array each. */
export type PackedCounts = number[];

/** One teacher, or one teacher's section, in one term. Text that the file does not give is ''. */
export interface Evaluation {
  teacher: TeacherId;
  section: string;
  /** The course, where the file has a column for it. `section` then begins with it. */
  course?: string;
  /** The id that the registrar gives to sections that are one class under several course codes. */
  crossList?: string;
  /** How many teachers share this evaluation, if several do. Each has a copy of it. */
  teamSize?: number;
  term: Term;
  department: string;
  responses: number | null;
  enrolled: number | null;
  /** One per indicator of the dataset. */
  values: (number | null)[];
  /** Standard deviations over the students' responses, where the file has a row for each. */
  spread?: (number | null)[];
  /** One per indicator, where the file has single responses or counts of answers. */
  counts?: (PackedCounts | null)[];
  rating: number | string | null;
  /** Where students answered the rating in rows of their own: how many did, their standard deviation and their answers. */
  ratingResponses?: number;
  ratingSpread?: number | null;
  ratingCounts?: PackedCounts;
  /** Each expert's rating, where several gave one. */
  panel?: (number | string)[];
  /** Set where the rating is a copy of the teacher's one rating, which counts on another of their sections. */
  isRatingRepeated?: true;
  /** One per audited attribute of the dataset. */
  attributes: string[];
  /** Why this evaluation gets no score and teaches no model. */
  withheld?: string;
}

export interface Indicator {
  name: string;
  /** What pages call it, if not `name`. */
  label?: string;
  /** Declared by the programme, or the customary scale that holds the values; null for counts and the like. */
  scale: Scale | null;
}

export type RatingKind =
  | { kind: 'number'; scale: Scale }
  /** Worst first, unless `unordered` says that the grades are categories. */
  | { kind: 'grade'; grades: string[]; unordered?: true };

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
  /** A survey or observations, which is the default; ratings alone; or a roster. */
  kind?: 'indicators' | 'ratings' | 'roster';
  /** The term for which a roster was sent. */
  term?: Term;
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
  /** Who gave the ratings, where the files show it. Ask `ratedByOf`, which also knows the programme's word. */
  ratedBy?: 'panel' | 'students';
  /** How the single answers to these indicators correlate within classes, and the degrees of freedom behind that. */
  answerCorrelations?: { names: string[]; values: number[][]; degrees: number };
  /** The names of the audited attributes. */
  attributes: string[];
  evaluations: Evaluation[];
  columns: ColumnRole[];
  /** What intake did that a reader should know, as sentences that name no teacher. */
  notes: string[];
  /** Agreement between experts who rated the same teachers. */
  agreement?: { kappa: number; raters: number; evaluations: number };
  /** Only on the dataset of a roster. */
  people?: Person[];
  /** Only on the dataset of a single drop, since comments are stored apart from the answers. */
  comments?: Comment[];
  /** On the dataset of a single drop or a single term. */
  reading?: Reading;
}

/** The fields of an evaluation that have an entry for each indicator. They are most of a large term's size. */
export const ANSWER_LISTS = ['values', 'spread', 'counts'] as const;
