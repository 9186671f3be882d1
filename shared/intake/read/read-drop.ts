import { compareText, unique } from '../../domain/common/collections.ts';
import { counted } from '../../domain/common/counts.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Dataset, Evidence, InputFile, Reading } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { Person } from '../../domain/roster.ts';
import { type FileColumns, readColumns } from '../columns/read-columns.ts';
import { openFile } from '../files/open.ts';
import { inAlignedOrder } from '../join/align.ts';
import { combine } from '../join/combine.ts';
import { programmeForFile } from '../programme/for-file.ts';
import { declaredScale, type IntakeSettings, intakeSettings } from '../programme/settings.ts';
import { aggregate } from '../values/aggregate.ts';
import { commentsOf } from '../values/comments.ts';
import { answerCorrelations } from '../values/correlations.ts';
import { classifyDuplicates } from '../values/duplicates.ts';
import { groupRows } from '../values/groups.ts';
import { NumberReader, type NumericColumn } from '../values/numeric-column.ts';
import { checkOutliers } from '../values/outliers.ts';
import { readRatings } from '../values/ratings.ts';
import { peopleOf } from '../values/roster.ts';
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
  const settings = intakeSettings(programmeForFile(programme, file.name));
  return datasetOf(readColumns(await openFile(file, settings), settings, term, 'required'), term);
}

function rosterOf({ table, roles }: FileColumns, people: Person[], term: string): Dataset {
  table.findings.rejectIfAny();
  const notes = unique(table.findings.notes);
  return {
    indicators: [],
    rating: null,
    attributes: roles.audit.map(({ name }) => name),
    evaluations: [],
    people,
    columns: roles.shown,
    notes,
    reading: { kind: 'roster', term, rows: 'evaluations', indicators: [], rating: {}, notes },
  };
}

/** Orders the indicators, infers the scales and withholds scores, as is done again when several files are joined. */
function settle(name: string, dataset: Dataset, settings: IntakeSettings): Dataset {
  try {
    return combine([{ name, dataset }], settings).dataset;
  } catch (error) {
    if (!(error instanceof Rejection)) throw error;
    throw new Rejection(error.problems.map((problem) => ({ file: name, ...problem })));
  }
}

/** The evaluations, or the people, in a file whose columns are known. */
export function datasetOf(columns: FileColumns, term: string): Dataset {
  const { table, cells, roles } = columns;
  const { settings, findings } = table;
  if (roles.roster) return rosterOf(columns, peopleOf(table, roles, roles.roster), term);
  const ratingColumns = roles.rating ? [roles.rating] : roles.ratings.toSorted((a, b) => compareText(a.key, b.key));
  const numbers = new NumberReader(table, cells, [...roles.indicators, ...ratingColumns]);
  const indicators = roles.indicators.map((column) => numbers.answers(column, declaredScale(settings, column.name)));
  const [responses, enrolled] = [roles.responses, roles.enrolled].map((column) => column && numbers.count(column));
  const groups = groupRows(table, roles, term);
  const rows = classifyDuplicates(table, roles, groups, indicators, responses);
  const ratings = readRatings(table, ratingColumns, { cells, numbers, groups, rows });
  checkOutliers(
    table,
    indicators.filter(({ column }) => !declaredScale(settings, column.name)),
    (settings.ratingScale ?? settings.scale) ? [] : ratings.measures,
  );
  findings.rejectIfAny();

  const notes = [...findings.notes, SHAPES[rows] ?? [], wordNotes([...indicators, ...ratings.measures])].flat();
  const correlations = rows === 'responses' ? answerCorrelations(indicators, groups) : undefined;
  const ordered = inAlignedOrder(indicators, ({ column }) => column.name, settings);
  const dataset: Dataset = {
    indicators: ordered.map(({ column }) => ({ name: column.name, scale: null })),
    rating: null,
    attributes: roles.audit.map(({ name }) => name),
    evaluations: aggregate(table, groups, roles, { indicators: ordered, responses, enrolled, ratings }, rows),
    ...(correlations && { answerCorrelations: correlations }),
    ...(roles.comments.length > 0 && { comments: commentsOf(roles.comments, groups) }),
    columns: roles.shown,
    notes: [],
    reading: {
      kind: roles.kind,
      rows,
      indicators: ordered.map((measure) => evidenceOf(measure, rows)),
      rating: uniteEvidence(ratings.measures.map((measure) => evidenceOf(measure, rows))),
      notes: unique(notes),
    },
  };
  return settle(findings.file, dataset, settings);
}
