import { whole } from '../../domain/common/counts.ts';
import type { ScoreColumn } from '../common/chart-data.ts';
import { fixed } from '../common/format.ts';
import { element } from './element.ts';

/** Only one page is in the document at a time, which keeps it quick at any size. */
const PAGE = 25;
/** Text up to this length, such as 2026-Fall, stays on one line. */
const SHORT = 16;
/** If no more rows than this match, all of them are printed. */
const PRINTED_ROWS = 300;

const alphabet = new Intl.Collator(undefined, { numeric: true });
/** Letters and marks that do not decompose into what a plain keyboard has. */
const PLAIN_LETTERS: Record<string, string> = {
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  ħ: 'h',
  ı: 'i',
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  þ: 'th',
};
const searchable = (text: string) =>
  text
    .toLowerCase()
    .replace(/['‘’ʼ`´]/g, '')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/\p{Pd}/gu, '-')
    .replace(/\P{ASCII}/gu, (letter) => PLAIN_LETTERS[letter] ?? letter);
const alignment = ({ digits }: ScoreColumn) => (digits === undefined ? '' : 'number');

/** Blanks go last in either direction. */
function comparison({ values, choices }: ScoreColumn, sign: number): (a: number, b: number) => number {
  const positions = new Map(choices?.map((choice, at) => [choice, at]));
  const keys = values.map((value) => (value === '' ? null : (positions.get(String(value)) ?? value)));
  return (a, b) => {
    const [first, second] = [keys[a], keys[b]];
    if (first === null || second === null) return Number(first === null) - Number(second === null);
    const numbers = typeof first === 'number' && typeof second === 'number';
    return sign * (numbers ? first - second : alphabet.compare(String(first), String(second)));
  };
}

function rowOf(columns: ScoreColumn[], row: number): HTMLElement {
  const cells = columns.map((column) => {
    const value = column.values[row] ?? '';
    const text = typeof value === 'number' ? fixed(value, column.digits ?? 2) : value;
    return element('td', { className: alignment(column) || (text.length > SHORT ? 'long' : '') }, text);
  });
  return element('tr', {}, ...cells);
}

function headings(columns: ScoreColumn[], sort: (column: ScoreColumn, sign: number) => void): HTMLElement {
  const cells = columns.map((column) => {
    const onclick = () => {
      const ascending = cell.ariaSort !== 'ascending';
      for (const other of cells) other.ariaSort = null;
      cell.ariaSort = ascending ? 'ascending' : 'descending';
      sort(column, ascending ? 1 : -1);
    };
    const button = element('button', { onclick }, column.title);
    // A button is not repeated on each printed sheet, but plain text is.
    const printed = element('span', { className: 'on-paper' }, column.title);
    const cell: HTMLElement = element('th', { scope: 'col', className: alignment(column) }, button, printed);
    return cell;
  });
  return element('thead', {}, element('tr', {}, ...cells));
}

/** A search box and a menu for each column with choices, the test that a row must pass, and that test in words. */
function filters(columns: ScoreColumn[], oninput: () => void) {
  const words = columns.filter(({ digits }) => digits === undefined);
  let texts: string[] | undefined;
  const search = element('input', { type: 'search', oninput });
  const menus = columns.flatMap(({ title, values, choices }) => {
    if (!choices) return [];
    const options = [new Option('All', ''), ...choices.map((choice) => new Option(choice, choice))];
    return { title, values, menu: element('select', { oninput }, ...options) };
  });
  const labels = menus.map(({ title, menu }) => element('label', {}, title, menu));
  const test = () => {
    const wanted = searchable(search.value).split(/\s+/).filter(Boolean);
    const chosen = menus.map(({ values, menu }) => ({ values, choice: menu.value })).filter(({ choice }) => choice);
    if (wanted.length > 0) {
      texts ??= columns[0].values.map((_, row) => searchable(words.map(({ values }) => values[row]).join(' ')));
    }
    return (row: number) =>
      chosen.every(({ values, choice }) => values[row] === choice) &&
      wanted.every((word) => texts?.[row].includes(word));
  };
  return {
    controls: element('div', { className: 'controls' }, element('label', {}, 'Search', search), ...labels),
    test,
    describe: () =>
      [
        ...(search.value.trim() ? [`search “${search.value}”`] : []),
        ...menus.flatMap(({ title, menu }) => (menu.value ? `${title}: ${menu.value}` : [])),
      ].join('; '),
  };
}

export function scoreTable(columns: ScoreColumn[]): HTMLElement[] {
  if (columns.length === 0) return [];
  const order = [...columns[0].values.keys()];
  let [matching, first] = [order, 0];

  const body = element('tbody', {});
  const status = element('span', { role: 'status' });
  const filter = element('p', { className: 'on-paper' });
  const hint = element('p', { className: 'scroll-hint muted' }, 'Scroll sideways for more columns →');
  // A button that is disabled outright would lose the focus.
  const pageButton = (label: string, step: number) => {
    const onclick = () => {
      if (button.ariaDisabled === 'true') return;
      show(first + step);
      frame.scrollIntoView();
    };
    const button: HTMLElement = element('button', { onclick }, label);
    return button;
  };
  const [previous, next] = [pageButton('Previous', -PAGE), pageButton('Next', PAGE)];
  const draw = (from: number, count: number) => {
    const rows = matching.slice(from, from + count);
    body.replaceChildren(...rows.map((row) => rowOf(columns, row)));
    const extent = `Rows ${whole(from + 1)} to ${whole(from + rows.length)} of ${whole(matching.length)}`;
    status.textContent = rows.length > 0 ? extent : 'No evaluation matches';
  };
  const show = (from: number) => {
    first = from;
    draw(first, PAGE);
    previous.ariaDisabled = String(first === 0);
    next.ariaDisabled = String(first + PAGE >= matching.length);
  };
  const refresh = () => {
    matching = order.filter(test());
    filter.textContent = describe() && `Filtered by ${describe()}.`;
    show(0);
  };
  const { controls, test, describe } = filters(columns, refresh);
  const head = headings(columns, (column, sign) => {
    order.sort(comparison(column, sign));
    refresh();
  });
  const table = element('table', {}, head, body);
  const frame = element('div', { className: 'scroll', tabIndex: 0, role: 'group', ariaLabel: 'Scores' }, table);
  show(0);
  const sizes = new ResizeObserver(() => hint.classList.toggle('needed', frame.scrollWidth > frame.clientWidth));
  for (const watched of [frame, table]) sizes.observe(watched);
  addEventListener('beforeprint', () => matching.length <= PRINTED_ROWS && draw(0, PRINTED_ROWS));
  addEventListener('afterprint', () => show(first));
  const elsewhere = element('span', { className: 'on-paper' }, 'All rows are in scores.csv.');
  return [controls, filter, hint, frame, element('div', { className: 'pager' }, status, elsewhere, previous, next)];
}
