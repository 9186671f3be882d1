import type { Scale } from '../scale.ts';

/** Which column has which role, by header. A role left out is recognised from the usual headers. */
export interface Columns {
  /** Several columns, such as a last and a first name, are joined by a space. So are those of `course`. */
  teacher?: string | string[];
  section?: string;
  /** Joined to the section, where section numbers start again in each course. */
  course?: string | string[];
  /** The id that sections share if they are one class under several course codes. */
  crossList?: string;
  term?: string;
  department?: string;
  responses?: string;
  enrolled?: string;
  rating?: string;
  /** One rating column per expert. */
  ratings?: string[];
  /** Who gave the row's rating, where each expert has a row. */
  expert?: string;
  /** The question's name and its value, where each question has a row. */
  question?: string;
  value?: string;
  /** How many students gave each answer, worst answer first, where each question has a row. */
  counts?: string[];
  /** How many students gave the row's answer, where each answer to a question has a row. */
  frequency?: string;
  indicators?: string[];
  /** The free text to keep. No other is copied out of the file. */
  comments?: string[];
  /** A roster's columns. */
  name?: string | string[];
  email?: string;
  chair?: string;
  /** Attributes for the fairness audit; never inputs. */
  audit?: string[];
  ignore?: string[];
}

/** Rows to leave out. Each is listed on the receipt. */
export interface SkipRules {
  withoutTeacher?: boolean;
  /** Rows in which a column holds one of these texts. */
  where?: { column: string; texts: string[] }[];
  /** Rows by their numbers, in the file of this name, or in a workbook's sheet as `file#sheet`. */
  rows?: { file: string; numbers: number[] }[];
}

/** The keys of a programme that say how one file is read. */
export interface ReadingSettings {
  columns: Columns;
  /** The columns' names, for files that have no header row. */
  header?: string[];
  /** What a file's name says, such as "{teacher}-{term}", for files without those columns. */
  fileName?: string;
  /** How a header names a question and a teacher, such as "{question} [{teacher}]". */
  headerPattern?: string;
  skip?: SkipRules;
  /** Columns in which a blank cell means the same as the cell above. */
  fillDown?: string[];
  /** What rows that repeat an evaluation are: summaries to pool, or students' responses whatever they look like. */
  repeatedRows?: 'pool' | 'responses';
  /** Whether ids that differ only in letter case are the same. Otherwise they are an error. */
  ignoreCase?: boolean;
  /** The indicators' scale, and the rating's unless `ratingScale` is given. */
  scale?: Scale;
  ratingScale?: Scale;
  /** Indicators on a scale of their own. */
  scales?: Record<string, Scale>;
  /** The grade words that ratings use, worst first. */
  grades?: string[];
  /** The programme's own answer scales, each worst first. */
  likert?: string[][];
  /** Codes that mean "no answer", such as 99. */
  notApplicable?: string[];
  /** The decimal mark, for files whose numbers leave it open. */
  decimal?: 'point' | 'comma';
  /** The text encoding, for files in which it is not recognised. */
  encoding?: string;
  minResponses: number;
}

export const DEFAULT_READING: ReadingSettings = { columns: {}, minResponses: 5 };
