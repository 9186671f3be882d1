import type { Advice, Lever } from '../../analysis/explain/advice.ts';
import type { TrendPoint } from '../../analysis/explain/trend.ts';
import type { Comparison } from '../../analysis/fairness/peers.ts';
import type { Score } from '../../domain/score.ts';
import type { Model } from '../../learning/model/model.ts';
import { fixed } from '../common/format.ts';

/** All that a teacher's page is made from. It holds no colleague's row. */
export interface TeacherView {
  teacher: string;
  term: string;
  department: string;
  sections: Score[];
  /** The teacher's mean of each indicator, then the mean score. `comparison.averages` has the same order. */
  values: Float64Array;
  comparison: Comparison;
  /** What each average is rounded to. */
  units: number[];
  levers: Lever[];
  /** The indicators' positions, in the order of the file's columns. */
  order: number[];
  /** Null when no section has a score. */
  advice: Advice | null;
  trend: TrendPoint[];
  grading: Pick<Model, 'kind' | 'rating' | 'bands'>;
  held: boolean;
}

/** An average with just the decimals that its rounding leaves. */
export function averageText({ comparison, units }: TeacherView, column: number): string {
  return fixed(comparison.averages[column], Math.max(0, -Math.floor(Math.log10(units[column]))));
}

export const PEER_NAMES: Record<Comparison['group'], { heading: string; phrase: string }> = {
  department: { heading: 'Department', phrase: 'your department' },
  'small-departments': { heading: 'Others', phrase: 'the smaller departments together' },
  'large-departments': { heading: 'Others', phrase: 'the larger departments together' },
  everyone: { heading: 'All teachers', phrase: 'all teachers' },
};
