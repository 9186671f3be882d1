/** Tables whose rows fold on a narrow screen, and the large figures at the top of a page. */
import { type Content, type Html, html } from '../common/html.ts';

export interface Column<Row> {
  heading: Content;
  /** A drawing takes the spare width, a tally is one of a row of counts, and a status stays beside the row's name. */
  kind?: 'number' | 'drawing' | 'tally' | 'status';
  cell(row: Row): Content;
}

export interface TableOptions<Row> {
  /** Text under a row, across the table. */
  remark?(row: Row): Content;
  /** On a narrow screen, `wrap` puts the first cell on a line of its own, and `stack` also labels the others. */
  narrow?: 'wrap' | 'stack';
}

/** The first column names each row. Columns that are false are left out. */
export function figureTable<Row>(
  columns: readonly (Column<Row> | false)[],
  rows: readonly Row[],
  { remark, narrow }: TableOptions<Row> = {},
): Html {
  const shown = columns.filter((column) => column !== false);
  const [first, ...others] = shown;
  const classOf = ({ kind }: Column<Row>) => kind && html` class="${kind}"`;
  const labelOf = ({ heading, kind }: Column<Row>) =>
    narrow === 'stack' && kind !== 'drawing' && kind !== 'status' && html` data-label="${heading}"`;
  const line = (row: Row) => {
    const cells = others.map((column) => html`<td${classOf(column)}${labelOf(column)}>${column.cell(row)}</td>`);
    const note = html`${remark?.(row)}`;
    const under = note.markup && html`<tr class="remark"><td colspan="${shown.length}">${note}</td></tr>`;
    return html`<tr${under && html` class="remarked"`}><th scope="row">${first.cell(row)}</th>${cells}</tr>${under}\n`;
  };
  return html`<table class="figures${narrow && ` ${narrow}`}">
<thead><tr>${shown.map((column) => html`<th scope="col"${classOf(column)}>${column.heading}</th>`)}</tr></thead>
<tbody>${rows.map(line)}</tbody></table>`;
}

export const aside = (text: Content): Content => text && html` <span class="muted">${text}</span>`;

export interface Card {
  title: string;
  figure: string;
  /** Stands beside the figure, in smaller type. */
  unit?: string | false;
  lines: (string | false)[];
}

export function cards(items: readonly (Card | false)[]): Html {
  const card = ({ title, figure, unit, lines }: Card) =>
    html`<div><h2>${title}</h2><p class="figure"><b>${figure}</b> ${unit}</p>${lines.map((line) => line && html`<p>${line}</p>`)}</div>`;
  return html`<div class="cards">${items.map((item) => item && card(item))}</div>`;
}

export function part(title: string, content: Content): Html {
  return html`<section><h2>${title}</h2>\n${content}</section>\n`;
}

export const note = (text: Content): Content => text && html`<p class="muted">${text}</p>`;
