import type { Suggestion } from '../../analysis/observe/observe.ts';
import { type ExportTable, tabulate } from './table.ts';

/** Whom the panel should rate next. */
export const suggestionTable = (suggestions: readonly Suggestion[]): ExportTable =>
  tabulate(['priority', 'teacher', 'term', 'department', 'reason'], suggestions);
