import { unique } from '../../domain/common/collections.ts';
import { nameKey, quoted } from '../../domain/common/names.ts';
import { describeProblem, Rejection } from '../../domain/common/rejection.ts';
import { type Dataset, type InputFile, UNDATED } from '../../domain/dataset.ts';
import { type FileColumns, readColumns } from '../columns/read-columns.ts';
import { nameForTeacher } from '../files/file-name.ts';
import { type OpenedFile, openFile } from '../files/open.ts';
import { UnconfirmedEncoding } from '../files/text.ts';
import { datasetOf } from '../read/read-drop.ts';
import { doubtfulColumns } from './doubtful-columns.ts';
import { type Draft, settingsOf } from './draft.ts';
import { draftText } from './draft-text.ts';
import { guessColumns } from './guess-columns.ts';
import { guessTeacher } from './guess-teacher.ts';
import { applyRemedies } from './remedies.ts';
import { type Suggestions, suggestionsFor } from './suggestions.ts';

const MOST_ATTEMPTS = 8;
const MOST_UNSETTLED = 10;

export interface DraftedProgramme {
  text: string;
  /** What a person has to decide before the file can run. The text opens with the same. */
  unsettled: string[];
  /** The file's columns, and those that the draft takes for the teacher and the rating. */
  headers: string[];
  teacher: string[];
  rating?: string;
  /** Whether the file names its terms. If not, it is sent for one. */
  hasTerms: boolean;
  suggested: Suggestions;
}

/** The columns that the user has named. */
export interface GivenColumns {
  teacher?: string | string[];
  rating?: string;
  comments?: string[];
  audit?: string[];
}

/** Drafts `encoding` where a run would refuse to act on the guess. */
async function open(file: InputFile, draft: Draft): Promise<OpenedFile> {
  try {
    return await openFile(file, settingsOf(draft));
  } catch (error) {
    if (!(error instanceof UnconfirmedEncoding)) throw error;
    draft.keys.encoding = error.guess;
    draft.unsettled.push(
      `The text may be in ${error.guess}. Check that names and headers look right, or else change encoding.`,
    );
    return openFile(file, settingsOf(draft));
  }
}

/** Reads the file under the draft, and adds a remedy for what goes wrong, until it is read or no key helps. */
function refine(file: OpenedFile, draft: Draft): { columns?: FileColumns; dataset?: Dataset } {
  let columns: FileColumns | undefined;
  for (let attempt = 1; ; attempt++) {
    try {
      columns = readColumns(file, settingsOf(draft), UNDATED, 'required');
      const doubts = attempt === 1 ? doubtfulColumns(columns) : new Map<string, string>();
      for (const [column, reason] of doubts) draft.leftOut.set(column, reason);
      if (doubts.size === 0) return { columns, dataset: datasetOf(columns, UNDATED) };
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      if (columns && attempt < MOST_ATTEMPTS && applyRemedies(draft, columns, error.problems)) continue;
      // Columns that have only numbers for names are no indicators, which has been said already.
      if (draft.keys.header && columns?.roles.indicators.length === 0) return { columns };
      const problems = error.problems.slice(0, MOST_UNSETTLED);
      draft.unsettled.push(...problems.map((problem) => describeProblem({ ...problem, file: undefined })));
      return { columns };
    }
  }
}

/** A slip in a column's name would otherwise give a draft that silently lacks the column. */
function checkGiven(file: string, given: string[], columns: FileColumns | undefined): void {
  if (!columns) return;
  const headers = columns.roles.shown.map(({ column }) => column);
  const known = [...headers, ...columns.roles.shown.map(({ role }) => role)].map(nameKey);
  const missing = given.filter((name) => !known.includes(nameKey(name)));
  if (missing.length === 0) return;
  throw new Rejection([
    { file, cause: `there is no ${quoted(missing)} column. The columns are ${quoted(headers, 20)}` },
  ]);
}

/** A commented programme file for any file that holds a table. */
export async function draftProgramme(file: InputFile, name: string, given: GivenColumns): Promise<DraftedProgramme> {
  const { teacher = [], rating, comments, audit } = given;
  const draft: Draft = {
    keys: { columns: { rating, comments, audit } },
    leftOut: new Map(),
    unsettled: [],
  };
  const opened = await open(file, draft);
  const table = guessTeacher(opened, draft, [teacher].flat());
  const { keys } = draft;
  Object.assign(keys.columns, guessColumns(table));
  // The other keys can be drafted without knowing the teacher, as if the file were one teacher's.
  const hasTeacher = keys.columns.teacher || keys.headerPattern || keys.fileName?.includes('{teacher}');
  const { columns, dataset } = refine(
    hasTeacher ? opened : { ...opened, name: nameForTeacher(file.name, 'unknown') },
    draft,
  );
  checkGiven(file.name, [rating ?? [], comments ?? [], audit ?? []].flat(), columns);
  // Without the teacher, different teachers' rows look like repeats, which is no reason to pool any.
  if (!hasTeacher && keys.repeatedRows === 'pool') keys.repeatedRows = undefined;
  return {
    text: draftText(name, draft, columns, dataset),
    unsettled: draft.unsettled,
    headers: unique([...table.columns, ...(columns?.roles.indicators ?? [])].map((column) => column.name)).filter(
      Boolean,
    ),
    teacher: [keys.columns.teacher ?? []].flat(),
    rating: columns?.roles.rating?.name,
    hasTerms: dataset?.evaluations.every(({ term }) => term !== UNDATED) ?? columns?.roles.term !== undefined,
    suggested: columns ? suggestionsFor(columns) : { comments: [], audit: [] },
  };
}
