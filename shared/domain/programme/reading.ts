import type { Scale } from '../scale.ts';

/** Which column has which role, by header. A role left out is recognised from the usual headers. */
export interface Columns {
  teacher?: string;
  section?: string;
  /** Joined to the section, where section numbers start again in each course. */
  course?: string;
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
  indicators?: string[];
  /** Attributes for the fairness audit; never inputs. */
  audit?: string[];
  ignore?: string[];
}

/** The keys of a programme that say how one file is read. */
export interface ReadingSettings {
  columns: Columns;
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
