import type { ScoreChange } from '../../domain/history/score-changes.ts';
import type { ExportTable } from './table.ts';

const FIELDS = ['score', 'low', 'high', 'grade', 'status'] as const;

/** The table of changes.csv. */
export function changeTable(changes: readonly ScoreChange[]): ExportTable {
  const header = ['teacher', 'section', 'term', 'change', ...FIELDS.flatMap((field) => [`old_${field}`, field])];
  const rows = changes.map((one) => {
    const { teacher, section, term } = one.after ?? one.before;
    const values = FIELDS.flatMap((field) => [one.before?.[field] ?? null, one.after?.[field] ?? null]);
    return [teacher, section, term, one.change, ...values];
  });
  return [header, ...rows];
}
