import { nameKey, tidy } from '../../domain/common/names.ts';
import { positionOf } from '../files/find-header.ts';
import { labelOf } from '../vocabulary/label.ts';
import type { Layout } from './layout.ts';

export type SkipRule = (cells: string[], row: number) => 'listed' | 'no teacher' | undefined;

const plain = (text: string) => tidy(text).toLowerCase();

/** The programme's `skip` rules, for the rows under one header. */
export function skipRuleOf({ skip, keys }: Layout, names: string[]): SkipRule {
  const tests = (skip.where ?? [])
    .map(({ column, texts }) => ({ at: positionOf(names, [nameKey(column)]), texts: new Set(texts.map(plain)) }))
    .filter(({ at }) => at >= 0);
  const teacherAt = (skip.teacherParts ? [keys, ...skip.teacherParts.map((key) => [key])] : [])
    .map((wanted) => positionOf(names, wanted))
    .filter((at) => at >= 0);
  if (skip.rows.size + tests.length + teacherAt.length === 0) return () => undefined;
  return (cells, row) => {
    if (skip.rows.has(row) || tests.some(({ at, texts }) => texts.has(plain(cells[at] ?? '')))) return 'listed';
    return teacherAt.length > 0 && teacherAt.every((at) => !labelOf(cells[at] ?? '')) ? 'no teacher' : undefined;
  };
}
