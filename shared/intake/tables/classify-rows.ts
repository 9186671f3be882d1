import { counted } from '../../domain/common/counts.ts';
import { nameKey, tidy, tidyHeader } from '../../domain/common/names.ts';
import { questionStem } from '../../domain/programme/question.ts';
import { filled, isNumeric, positionOf } from '../files/find-header.ts';
import type { Findings } from '../files/findings.ts';
import { MAX_CELL_LENGTH, MAX_COLUMNS, MAX_ROWS } from '../files/limits.ts';
import type { CellType, RowVisitor, Sheet } from '../files/sheet.ts';
import { isAnswerWord, wordKey } from '../vocabulary/answer-words.ts';
import { readHeader } from './header.ts';
import type { Layout } from './layout.ts';
import { RowWidths } from './row-widths.ts';
import { type SkipRule, skipRuleOf } from './skip-rules.ts';

const TOTAL =
  /^((grand|sub|overall|department|dept\.?|faculty|school|course|term)[- ]?)?(totals?|sum|averages?|avg|mean)\s*:?$|^(all( \w+s)?|summe|gesamt|mittelwert|moyenne|promedio|合计|小计|总计|平均值?)\s*:?$/i;
/** Words for a total that are also surnames, or names of sections. */
const DOUBTFUL_TOTAL = /^(sum|mean|all)$/i;
const NAMED_TOTAL = /^(sub-?)?(total|average)\b|^overall$|\b(sub-?)?(total|average):?$|(合计|小计|总计)$/i;
/** What stands in the course's or the section's place, in a row of totals that has no teacher. */
const ALL_OF = /^all (of |in )?(\d{4}|(the )?(sections|courses|classes|instructors|teachers|terms|departments)\b)/i;
const REMARK = /^[#*(]|^(source|notes?|generated|printed|exported|page|report|end of|confidential)\b|:\s|：|^```/i;
const NAMES_A_TERM = /^(term|semester)\b|\b(spring|summer|fall|autumn|winter)\b/i;
const TEST_RESPONSE = /^(survey preview|survey test|spam)$/i;

export type SkipReason = 'title' | 'total' | 'remark' | 'preview' | 'listed' | 'no teacher';

/** Equal for a question's header under any numbering. */
const headerKey = (header: string) => nameKey(questionStem(header));

export interface TableVisitor {
  /** Called for the header, and again each time that it repeats. `teacherAt` is 0 in a table without teachers. */
  header(names: string[], teacherAt: number): void;
  data: RowVisitor;
  /** A row that is neither header nor data. */
  skip(kind: SkipReason, cells: string[], row: number): void;
}

/** Sorts the rows of one sheet into header, data and the rest. */
class RowClassifier {
  private readonly sheet: Sheet;
  private readonly layout: Layout;
  private readonly visitor: TableVisitor;
  private readonly findings: Findings;
  private readonly titleCells = new Set<string>();
  /** Teacher cells already seen in data rows, whose later rows need not be tested for being headers or remarks. */
  private readonly teachers = new Set<string>();
  private headerKeys = new Set<string>();
  private above: string[] = [];
  /** A header and the rows below it, until there are enough to tell where it ends. */
  private pending: { cells: string[]; row: number; types?: CellType[] }[] = [];
  private widths?: RowWidths;
  private teacherAt = 0;
  private detailsAt: number[] = [];
  private statusAt = -1;
  private termCaption?: number;
  private skipRule?: SkipRule;

  constructor(sheet: Sheet, layout: Layout, visitor: TableVisitor, findings: Findings) {
    this.sheet = sheet;
    this.layout = layout;
    this.visitor = visitor;
    this.findings = findings;
  }

  take(cells: string[], row: number, types?: CellType[]): void {
    this.checkLimits(cells, row);
    if (cells.every((cell) => tidy(cell) === '')) return;
    const { header, headerAt } = this.layout;
    if (header && row > headerAt && !this.widths) this.startTable(header.map(tidyHeader), header, false);
    if (row <= headerAt) this.takeTitle(cells, row);
    else if (this.pending.length === 0 && this.widths) this.takeBody(cells, row, types);
    else if (this.pending.push({ cells, row, types }) === 3) this.settleHeader();
  }

  end(): void {
    while (this.pending.length > 0) this.settleHeader();
    this.widths?.end();
  }

  private checkLimits(cells: string[], row: number): void {
    const stop = (limit: number, noun: string, where = 'there are') =>
      this.findings.stop({ sheet: this.sheet.name, row, cause: `${where} more than ${counted(limit, noun)}` });
    if (row > MAX_ROWS) stop(MAX_ROWS, 'row');
    if (cells.length > MAX_COLUMNS) stop(MAX_COLUMNS, 'column');
    for (const cell of cells) if (cell.length > MAX_CELL_LENGTH) stop(MAX_CELL_LENGTH, 'character', 'a cell has');
  }

  private takeTitle(cells: string[], row: number): void {
    const texts = filled(cells);
    const width = filled(this.sheet.preview[this.layout.headerAt]).length;
    if (texts.length >= Math.max(3, width - 1) && 2 * texts.filter(isNumeric).length > texts.length) {
      this.findings.add({ sheet: this.sheet.name, row, cause: 'this row of figures stands above the header' });
    }
    for (const text of texts) this.titleCells.add(text);
    this.above = cells;
    this.visitor.skip('title', cells, row);
  }

  private settleHeader(): void {
    const pending = this.pending;
    const rows = pending.map(({ cells }) => cells);
    this.pending = [];
    const teacherAt = Math.max(0, positionOf(rows[0], this.layout.keys));
    const { names, extraRows } = readHeader(this.above, rows, teacherAt, this.layout.wanted);
    this.startTable(names, rows[0], extraRows > 0);
    for (const { cells, row, types } of pending.slice(1 + extraRows)) this.take(cells, row, types);
  }

  /** `written` is the header's first row. Only a survey system's header of several rows has a column for previews. */
  private startTable(names: string[], written: string[], hasSeveralRows: boolean): void {
    this.above = [];
    this.teacherAt = Math.max(0, positionOf(written, this.layout.keys));
    this.skipRule = skipRuleOf(this.layout, names);
    this.headerKeys = new Set([...this.headerKeys, ...filled([...names, ...written]).map(headerKey)]);
    this.detailsAt = this.layout.details.map((keys) => positionOf(names, keys)).filter((at) => at >= 0);
    this.statusAt = hasSeveralRows ? positionOf(names, ['status', 'responsetype']) : -1;
    this.widths?.end();
    this.widths = new RowWidths(names, this.layout.isText, this.sheet.name, this.findings);
    this.visitor.header(names, this.teacherAt);
  }

  /** Whether most cells of this row occur in an earlier header. Numbers count too, since questions may be numbered. */
  private repeatsHeader(cells: string[]): boolean {
    const { keys } = this.layout;
    const words = filled(cells.filter((cell) => !isNumeric(cell)));
    if (keys.length > 0 && positionOf(words, keys) < 0) return false;
    const areKnown = (texts: string[]) =>
      2 * texts.filter((text) => this.headerKeys.has(headerKey(text))).length > texts.length;
    return areKnown(words) && filled(cells).length > 1 && areKnown(filled(cells));
  }

  private skipReason(cells: string[], isKnownTeacher: boolean): SkipReason | undefined {
    if (this.statusAt >= 0 && TEST_RESPONSE.test(cells[this.statusAt] ?? '')) return 'preview';
    for (const at of this.detailsAt) {
      const detail = cells[at]?.trim() ?? '';
      if (TOTAL.test(detail) && (!DOUBTFUL_TOTAL.test(detail) || (isKnownTeacher && !/^sum/i.test(detail))))
        return 'total';
    }
    if (isKnownTeacher) return undefined;
    const teacher = tidy(cells[this.teacherAt] ?? '');
    // In a table without teachers, the first cell may be the answer "Average".
    if (
      this.layout.keys.length === 0 &&
      isAnswerWord(wordKey(teacher), []) &&
      !cells.some((cell) => /\d[.,]\d/.test(cell) && isNumeric(cell))
    )
      return undefined;
    if (!teacher && cells.some((cell) => ALL_OF.test(cell.trim()))) return 'total';
    // "Average" further right may be an answer, so only a label ahead of the teacher or of all figures counts.
    const labels = teacher ? [teacher] : filled(cells.slice(0, Math.max(this.teacherAt, cells.findIndex(isNumeric))));
    const isPerson =
      DOUBTFUL_TOTAL.test(teacher) && this.detailsAt.length > 0 && this.detailsAt.every((at) => cells[at]?.trim());
    if (!isPerson && labels.some((label) => TOTAL.test(label) || NAMED_TOTAL.test(label))) return 'total';
    const texts = filled(cells);
    if (texts.every((text) => this.titleCells.has(text))) return 'title';
    return texts.length === 1 && REMARK.test(texts[0]) ? 'remark' : undefined;
  }

  private takeBody(cells: string[], row: number, types?: CellType[]): void {
    const teacher = cells[this.teacherAt] ?? '';
    const isKnownTeacher = this.teachers.has(teacher);
    if (!isKnownTeacher && this.repeatsHeader(cells)) {
      this.pending.push({ cells, row });
      return;
    }
    const kind = this.skipReason(cells, isKnownTeacher) ?? this.skipRule?.(cells, row);
    if (kind) {
      if (kind === 'remark' && NAMES_A_TERM.test(filled(cells)[0])) this.termCaption = row;
      if (kind === 'title') this.above = cells;
      this.visitor.skip(kind, cells, row);
      return;
    }
    if (this.termCaption) {
      const cause = 'this caption seems to start another term; give the terms a column, or a sheet each';
      this.findings.add({ sheet: this.sheet.name, row: this.termCaption, cause });
      this.termCaption = undefined;
    }
    if (!isKnownTeacher && teacher.trim()) this.teachers.add(teacher);
    if (this.widths?.accepts(cells, row)) this.visitor.data(cells, row, types);
  }
}

export function classifyRows(sheet: Sheet, layout: Layout, visitor: TableVisitor, findings: Findings): void {
  const classifier = new RowClassifier(sheet, layout, visitor, findings);
  sheet.eachRow((cells, row, types) => classifier.take(cells, row, types), findings);
  classifier.end();
}
