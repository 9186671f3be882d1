import type { Band, FixedScales } from '../scale.ts';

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
  /** See `isMonotone`. */
  monotone?: boolean;
}

/** Whether a better value of an indicator may never lower the score. The papers' own search has no such rule. */
export const isMonotone = ({ monotone, effort }: SearchSettings): boolean => monotone ?? effort !== 'paper';

export type RatedBy = 'panel' | 'students';

/** The five levels of the T-S fuzzy network paper. */
export const PAPER_BANDS: Band[] = [
  { grade: 'excellent', from: 89.5 },
  { grade: 'good', from: 79.5 },
  { grade: 'moderate', from: 69.5 },
  { grade: 'pass', from: 59.5 },
  { grade: 'fail', from: 0 },
];

/** The keys of a programme that say how evaluations are scored. */
export interface ScoringSettings {
  seed: number;
  /** Fuzzy comprehensive evaluation scores, whatever ratings there are. */
  method?: 'fce';
  /** Inferred from the data when left out. */
  ratedBy?: RatedBy;
  /** An evaluation is withheld if a smaller share of the enrolled students responded. */
  minResponseRate?: number;
  /** Best first. Without any, a numeric score has no grade. */
  bands: Band[];
  /** The retention rule, and the expert's lists that override it. */
  factors: { loading: number; communality: number; keep: string[]; drop: string[] };
  search: SearchSettings;
  tree?: TreeNode;
  /** Not a key of the file: a run adds it once the programme has published. */
  fixedScales?: FixedScales;
}

export const DEFAULT_SCORING: ScoringSettings = {
  seed: 1,
  bands: [],
  factors: { loading: 0.6, communality: 0.5, keep: [], drop: [] },
  search: { effort: 'standard', prefer: 'best', readable: false },
};
