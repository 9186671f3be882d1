/** How far a term has come on its way to the teachers. */
import { commentCounts } from '../../../shared/app/queries/comments.ts';
import type { Term } from '../../../shared/domain/term.ts';
import type { TermPointer } from '../../../shared/store/programme-state.ts';
import type { Html } from '../../../shared/views/common/html.ts';
import type { Visit } from '../../core/route.ts';
import { badge } from '../../views/controls.ts';

export async function commentTally(
  { store, state, terms }: Visit,
  term: Term,
): Promise<{ pending: number; total: number }> {
  if (!terms.some((published) => published.term === term)) return { pending: 0, total: 0 };
  const counts = await commentCounts(store, state, term);
  return { pending: counts.pending, total: Object.values(counts).reduce((sum, count) => sum + count, 0) };
}

export function termBadge({ state, released, run }: Pick<TermPointer, 'state' | 'released' | 'run'>): Html {
  if (released) return badge('Released', 'good');
  if (state === 'open') return badge(run ? 'Open' : 'Open, no scores');
  return badge(state === 'closed' ? 'Closed, not released' : 'Closing', 'warning');
}
