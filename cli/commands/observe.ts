import { listSuggestions } from '../../shared/app/queries/observe.ts';
import { suggestionTable } from '../../shared/views/exports/suggestion-table.ts';
import type { StateOptions } from '../deployment.ts';
import { type ListingOptions, list } from '../listing.ts';
import { withProgramme } from '../session.ts';

export function observe(options: StateOptions & ListingOptions & { term?: string; count: number }): Promise<void> {
  return list(options, {
    noun: 'teacher',
    sheet: 'To observe',
    none: 'Every teacher who can be scored in this term has a rating.',
    read: () => withProgramme(options, ({ store, state }) => listSuggestions(store, state, options)),
    toTable: suggestionTable,
  });
}
