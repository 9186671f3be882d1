import { compareText, unique } from '../../domain/collections.ts';
import { counted } from '../../domain/counts.ts';
import type { Dataset, Evidence, InputFile, Reading } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme.ts';
import { Rejection } from '../../domain/rejection.ts';
import { readColumns } from '../columns/read-columns.ts';
import { combine } from '../join/merge.ts';
import { declaredScale, intakeSettings } from '../programme/settings.ts';
import { aggregate, type Measures } from '../values/aggregate.ts';
import { groupRows } from '../values/groups.ts';
import { type Measure, Measurer } from '../values/measure.ts';
import { readRatings } from '../values/ratings.ts';
import { readRepeats } from '../values/repeats.ts';
import { rangeOf, uniteEvidence } from '../values/scales.ts';
import { checkStrays } from '../values/strays.ts';

const SHAPES: Record<Reading['rows'], string | undefined> = {
  evaluations: undefined,
  responses: "Rows that repeat an evaluation were averaged as its students' responses.",
  experts: "Rows that repeat an evaluation were averaged as its experts' judgements.",
};

function evidenceOf({ evidence, values }: Measure, rows: Reading['rows']): Evidence {
  const range = rows === 'responses' ? rangeOf(values) : undefined;
  return range ? { ...evidence, range } : evidence;
}

function wordNotes(measures: Measure[]): string[] {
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
  const { table, cells, roles } = await readColumns(file, settings, term, 'required');
  const ratingColumns = roles.rating ? [roles.rating] : roles.ratings.toSorted((a, b) => compareText(a.key, b.key));
  const measurer = new Measurer(table, cells, [...roles.indicators, ...ratingColumns]);
  const indicators = roles.indicators.map((column) => measurer.answers(column, declaredScale(settings, column.name)));
  const [responses, enrolled] = [roles.responses, roles.enrolled].map((column) => column && measurer.count(column));
  const groups = groupRows(table, roles, term);
  const rows = readRepeats(table, roles, groups, indicators, responses);
  const ratings = readRatings(table, ratingColumns, { cells, measurer, groups, rows });
  checkStrays(table, [
    ...indicators.filter(({ column }) => !declaredScale(settings, column.name)),
    ...((settings.ratingScale ?? settings.scale) ? [] : ratings.measures),
  ]);
  table.findings.rejectIfAny();

  const measures: Measures = { indicators, responses, enrolled, ratings };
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
