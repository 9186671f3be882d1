import { whole } from '../../domain/common/counts.ts';
import type { ScoreColumn } from '../common/chart-data.ts';
import { fixed } from '../common/format.ts';
import { element } from './element.ts';

/** Only one page is in the document at a time, which keeps it quick at any size. */
const PAGE = 25;
/** Text up to this length, such as 2026-Fall, stays on one line. */
const SHORT = 16;

const alphabet = new Intl.Collator(undefined, { numeric: true });
const searchable = (text: string) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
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
    const cell: HTMLElement = element('th', { scope: 'col', className: alignment(column) }, button);
    return cell;
  });
  return element('thead', {}, element('tr', {}, ...cells));
}

/** A search box and a menu for each column with choices, and the test that a row must pass. */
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
  };
}

export function scoreTable(columns: ScoreColumn[]): HTMLElement[] {
  if (columns.length === 0) return [];
  const order = [...columns[0].values.keys()];
  let [matching, first] = [order, 0];

  const body = element('tbody', {});
  const status = element('span', { role: 'status' });
  const previous = element('button', { onclick: () => show(first - PAGE) }, 'Previous');
  const next = element('button', { onclick: () => show(first + PAGE) }, 'Next');
  const show = (from: number) => {
    first = from;
    const rows = matching.slice(first, first + PAGE);
    body.replaceChildren(...rows.map((row) => rowOf(columns, row)));
    const extent = `Rows ${whole(first + 1)} to ${whole(first + rows.length)} of ${whole(matching.length)}`;
    status.textContent = rows.length > 0 ? extent : 'No evaluation matches';
    previous.disabled = first === 0;
    next.disabled = first + PAGE >= matching.length;
  };
  const refresh = () => {
    matching = order.filter(test());
    show(0);
  };
  const { controls, test } = filters(columns, refresh);
  const head = headings(columns, (column, sign) => {
    order.sort(comparison(column, sign));
    refresh();
  });
  show(0);
  const frame = { className: 'scroll', tabIndex: 0, role: 'group', ariaLabel: 'Scores' };
  return [
    controls,
    element('div', frame, element('table', {}, head, body)),
    element(
      'div',
      { className: 'pager' },
      status,
      element('span', { className: 'on-paper' }, 'All rows are in scores.csv.'),
      previous,
      next,
    ),
  ];
}
