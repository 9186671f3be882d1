export interface Scale {
  min: number;
  max: number;
}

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

/** A grade starts at `from` percent of the rating's scale. */
export interface Band {
  grade: string;
  from: number;
}

/** "The first matters `ratio` times as much as the second", on Saaty's scale of 1/9 to 9. */
export type Judgement = [first: string, second: string, ratio: number];

/** A node of the indicator tree. A node without children is the indicator of that name. */
export interface TreeNode {
  name: string;
  children?: TreeNode[];
  /** Its weight among its siblings, where the parent has no judgements. */
  weight?: number;
  /** One list of pairwise judgements over the children per expert. */
  judgements?: Judgement[][];
  /** Lower is better. */
  reverse?: boolean;
  /** The best value, where it lies in the middle of the scale. */
  best?: number;
}

export interface SearchSettings {
  effort: 'standard' | 'paper';
  /** The families that take part; all that apply when left out. */
  models?: string[];
  /** The programme's own grid: family → hyperparameter → values. */
  grid?: Record<string, Record<string, (number | string)[]>>;
  prefer: 'best' | 'simplest';
  readable: boolean;
  monotone: boolean;
}

export interface Calendar {
  timeZone: string;
  /** `closes` is local time, as 2027-01-31T18:00. */
  terms: { term: string; closes: string }[];
}

/** One evaluation scheme, with every default filled in. */
export interface Programme {
  name: string;
  seed: number;
  columns: Columns;
  /** The indicators' scale, and the rating's unless `ratingScale` is given. */
  scale?: Scale;
  ratingScale?: Scale;
  /** Indicators on a scale of their own. */
  scales?: Record<string, Scale>;
  /** Best first. */
  bands: Band[];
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
  /** The retention rule, and the expert's lists that override it. */
  factors: { loading: number; communality: number; keep: string[]; drop: string[] };
  search: SearchSettings;
  tree?: TreeNode;
  calendar?: Calendar;
}

export const DEFAULT_PROGRAMME: Programme = {
  name: 'default',
  seed: 1,
  columns: {},
  bands: [
    { grade: 'excellent', from: 89.5 },
    { grade: 'good', from: 79.5 },
    { grade: 'moderate', from: 69.5 },
    { grade: 'pass', from: 59.5 },
    { grade: 'fail', from: 0 },
  ],
  minResponses: 5,
  factors: { loading: 0.6, communality: 0.5, keep: [], drop: [] },
  search: { effort: 'standard', prefer: 'best', readable: false, monotone: false },
};
