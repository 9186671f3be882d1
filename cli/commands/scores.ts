import { listScores, type RepliedScore, type ScoreFilter } from '../../shared/app/queries/scores.ts';
import { scoreTable } from '../../shared/views/exports/score-table.ts';
import { tabulate } from '../../shared/views/exports/table.ts';
import type { StateOptions } from '../deployment.ts';
import { type ListingOptions, list } from '../listing.ts';
import { withProgramme } from '../session.ts';

const SHOWN = ['teacher', 'section', 'term', 'score', 'low', 'high', 'grade', 'rating', 'method', 'status'] as const;
/** Shown only if some score has one. */
const REMARKS = ['caution', 'reply'] as const;

export function scores(options: StateOptions & ScoreFilter & ListingOptions): Promise<void> {
  return list<RepliedScore>(options, {
    noun: 'score',
    sheet: 'scores',
    none: 'No published score matches.',
    read: () => withProgramme(options, ({ store, state }) => listScores(store, state, options)),
    toTable: scoreTable,
    toShortTable: (found) =>
      tabulate([...SHOWN, ...REMARKS.filter((name) => found.some((score) => score[name]))], found),
  });
}
