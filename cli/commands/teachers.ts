import type { ScoreFilter } from '../../shared/app/queries/scores.ts';
import { listStandings } from '../../shared/app/queries/standings.ts';
import { standingTable } from '../../shared/views/exports/standing-table.ts';
import type { StateOptions } from '../deployment.ts';
import { type ListingOptions, list } from '../listing.ts';
import { withProgramme } from '../session.ts';

export function teachers(options: StateOptions & ScoreFilter & ListingOptions): Promise<void> {
  return list(options, {
    noun: 'standing',
    sheet: 'Teachers',
    none: 'No published standing matches.',
    read: () => withProgramme(options, ({ store, state }) => listStandings(store, state, options)),
    toTable: standingTable,
  });
}
