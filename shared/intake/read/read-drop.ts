import { compareText, unique } from '../../domain/common/collections.ts';
import { counted } from '../../domain/common/counts.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Dataset, Evidence, InputFile, Reading } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { readColumns } from '../columns/read-columns.ts';
import { type OpenedFile, openFile } from '../files/open.ts';
import { combine } from '../join/merge.ts';
import { declaredScale, type IntakeSettings, intakeSettings } from '../programme/settings.ts';
import { aggregate, type NumericColumns } from '../values/aggregate.ts';
import { classifyDuplicates } from '../values/duplicates.ts';
import { groupRows } from '../values/groups.ts';
import { NumberReader, type NumericColumn } from '../values/numeric-column.ts';
import { checkOutliers } from '../values/outliers.ts';
import { readRatings } from '../values/ratings.ts';
import { rangeOf, uniteEvidence } from '../values/scales.ts';

const SHAPES: Record<Reading['rows'], string | undefined> = {
  evaluations: undefined,
  responses: "Rows that repeat an evaluation were averaged as its students' responses.",
  experts: "Rows that repeat an evaluation were averaged as its experts' judgements.",
};

function evidenceOf({ evidence, values }: NumericColumn, rows: Reading['rows']): Evidence {
  const range = rows === 'responses' ? rangeOf(values) : undefined;
  return range ? { ...evidence, range } : evidence;
}

function wordNotes(measures: NumericColumn[]): string[] {
  const scales = measures.flatMap(
    ({ evidence }) => evidence.words?.map(([word, value]) => `${word} = ${Number(value.toFixed(2))}`).join(', ') ?? [],
  );
  return unique(scales).map((scale) => {
    const columns = counted(scales.filter((other) => other === scale).length, 'column');
    return `Answers in ${columns} were read as ${scale}.`;
  });
}

/**
 * Reads one file into clean evaluations, or throws one Rejection with all its problems. `term` is for the rows whose
 * term the file does not name.
 */
export async function readDrop(file: InputFile, programme: Programme, term: string): Promise<Dataset> {
  const settings = intakeSettings(programme);
  return readOpenedFile(await openFile(file, settings), settings, term);
}

export function readOpenedFile(file: OpenedFile, settings: IntakeSettings, term: string): Dataset {
  const { table, cells, roles } = readColumns(file, settings, term, 'required');
  const ratingColumns = roles.rating ? [roles.rating] : roles.ratings.toSorted((a, b) => compareText(a.key, b.key));
  const numbers = new NumberReader(table, cells, [...roles.indicators, ...ratingColumns]);
  const indicators = roles.indicators.map((column) => numbers.answers(column, declaredScale(settings, column.name)));
  const [responses, enrolled] = [roles.responses, roles.enrolled].map((column) => column && numbers.count(column));
  const groups = groupRows(table, roles, term);
  const rows = classifyDuplicates(table, roles, groups, indicators, responses);
  const ratings = readRatings(table, ratingColumns, { cells, numbers, groups, rows });
  checkOutliers(table, [
    ...indicators.filter(({ column }) => !declaredScale(settings, column.name)),
    ...((settings.ratingScale ?? settings.scale) ? [] : ratings.measures),
  ]);
  table.findings.rejectIfAny();

  const measures: NumericColumns = { indicators, responses, enrolled, ratings };
  const notes = [...table.findings.notes, SHAPES[rows] ?? [], wordNotes([...indicators, ...ratings.measures])].flat();
  const dataset: Dataset = {
    indicators: indicators.map(({ column }) => ({ name: column.name, scale: null })),
    rating: null,
    attributes: roles.audit.map(({ name }) => name),
    evaluations: aggregate(groups, roles, measures, rows),
    columns: roles.shown,
    notes: [],
    reading: {
      rows,
      indicators: indicators.map((measure) => evidenceOf(measure, rows)),
      rating: uniteEvidence(ratings.measures.map((measure) => evidenceOf(measure, rows))),
      notes: unique(notes),
    },
  };
  try {
    const { dataset: whole, parts } = combine([{ name: file.name, dataset }], settings);
    return { ...whole, reading: parts[0].reading };
  } catch (error) {
    if (!(error instanceof Rejection)) throw error;
    throw new Rejection(error.problems.map((problem) => ({ file: file.name, ...problem })));
  }
}
