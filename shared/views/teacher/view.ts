import type { Comparison } from '../../analysis/fairness/peers.ts';
import type { TeacherFindings } from '../../analysis/findings/teacher-findings.ts';
import { fixed } from '../common/format.ts';

/** An average with just the decimals that its rounding leaves. */
export function averageText({ comparison, units }: TeacherFindings, column: number): string {
  return fixed(comparison.averages[column], Math.max(0, -Math.floor(Math.log10(units[column]))));
}

export const PEER_NAMES: Record<Comparison['group'], { heading: string; phrase: string }> = {
  department: { heading: 'Department', phrase: 'your department' },
  'small-departments': { heading: 'Others', phrase: 'the smaller departments together' },
  'large-departments': { heading: 'Others', phrase: 'the larger departments together' },
  everyone: { heading: 'All teachers', phrase: 'all teachers' },
};
