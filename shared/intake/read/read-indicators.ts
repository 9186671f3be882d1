import { type InputFile, UNDATED } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme.ts';
import { type Matrix, zeros } from '../../numerics/matrix.ts';
import { readColumns } from '../columns/read-columns.ts';
import { declaredScale, intakeSettings } from '../programme/settings.ts';
import { Measurer } from '../values/measure.ts';
import { checkStrays } from '../values/strays.ts';

/** The indicators of every row, in the file's order and not aggregated. The file needs no teacher column. */
export async function readIndicators(file: InputFile, programme: Programme): Promise<{ names: string[]; x: Matrix }> {
  const settings = intakeSettings(programme);
  const { table, cells, roles } = await readColumns(file, settings, UNDATED, 'optional');
  const measurer = new Measurer(table, cells, roles.indicators);
  const measures = roles.indicators.map((column) => measurer.answers(column, declaredScale(settings, column.name)));
  checkStrays(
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
