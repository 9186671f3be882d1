import { type InputFile, UNDATED } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { type Matrix, zeros } from '../../numerics/matrix.ts';
import { readColumns } from '../columns/read-columns.ts';
import { openFile } from '../files/open.ts';
import { declaredScale, intakeSettings } from '../programme/settings.ts';
import { NumberReader } from '../values/numeric-column.ts';
import { checkOutliers } from '../values/outliers.ts';

/** The indicators of every row, in the file's order and not aggregated. The file needs no teacher column. */
export async function readIndicators(file: InputFile, programme: Programme): Promise<{ names: string[]; x: Matrix }> {
  const settings = intakeSettings(programme);
  const { table, cells, roles } = readColumns(await openFile(file, settings), settings, UNDATED, 'optional');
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
  return { names: roles.indicators.map(({ name }) => name), x };
}
