import type { Standing } from '../../domain/standing.ts';
import { type ExportTable, tabulate } from './table.ts';

const COLUMNS = [
  'teacher',
  'term',
  'department',
  'terms',
  'sections',
  'responses',
  'standing',
  'low',
  'high',
  'expected',
  'comparison',
  'change',
] as const;

/** The table of teachers.csv. */
export const standingTable = (standings: readonly Standing[]): ExportTable => tabulate(COLUMNS, standings);
