import { type InputFile, UNDATED } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { type Matrix, zeros } from '../../numerics/matrix.ts';
import { type FileColumns, readColumns } from '../columns/read-columns.ts';
import { Findings } from '../files/findings.ts';
import { openFile } from '../files/open.ts';
import { programmeForFile } from '../programme/for-file.ts';
import { declaredScale, intakeSettings } from '../programme/settings.ts';
import { groupRows } from '../values/groups.ts';
import { NumberReader } from '../values/numeric-column.ts';
import { checkOutliers } from '../values/outliers.ts';

export interface IndicatorRows {
  names: string[];
  x: Matrix;
  /** For each row, a number for its evaluation, or -1. Null if the file does not say whom its rows are about. */
  classes: Int32Array | null;
}

function classesOf({ table, roles }: FileColumns): Int32Array | null {
  if (roles.teacher.length === 0) return null;
  const classes = new Int32Array(table.rows).fill(-1);
  // A row without a teacher belongs to no class, which is no error here.
  groupRows({ ...table, findings: new Findings(table.findings.file) }, roles, UNDATED).forEach(({ rows }, i) => {
    for (const row of rows) classes[row] = i;
  });
  return classes;
}

/** The indicators of every row, in the file's order and not aggregated. The file needs no teacher column. */
export async function readIndicators(file: InputFile, programme: Programme): Promise<IndicatorRows> {
  const settings = intakeSettings(programmeForFile(programme, file.name));
  const columns = readColumns(await openFile(file, settings), settings, UNDATED, 'optional');
  const { table, cells, roles } = columns;
  if (roles.kind !== 'indicators')
    table.findings.add({ cause: 'no column of numbers or answers can serve as an indicator' });
  const numbers = new NumberReader(table, cells, roles.indicators);
  const measures = roles.indicators.map((column) => numbers.answers(column, declaredScale(settings, column.name)));
  checkOutliers(
    table,
    measures.filter(({ column }) => !declaredScale(settings, column.name)),
  );
  table.findings.rejectIfAny();
  const x = zeros(table.rows, measures.length);
  measures.forEach(({ column, values }, j) => {
    for (let row = 0; row < x.rows; row++) x.data[row * x.cols + j] = values[column.code(row)];
  });
  return { names: roles.indicators.map(({ name }) => name), x, classes: classesOf(columns) };
}
