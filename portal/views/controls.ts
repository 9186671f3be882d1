/** The pieces that the portal's pages are made of. */
import { randomUUID } from 'node:crypto';
import { type Content, type Html, html } from '../../shared/views/common/html.ts';
import { link, linkHere } from '../core/links.ts';
import { field, type Visit } from '../core/route.ts';

export type Tone = 'good' | 'warning' | 'quiet';

export const hidden = (name: string, value: string) => html`<input type="hidden" name="${name}" value="${value}">`;

/** A form that posts to its own page. It proves where it came from, and is carried out once. */
export function form(visit: Pick<Visit, 'session' | 'url'>, content: Content, { files = false } = {}): Html {
  return html`<form method="post" action="${linkHere(visit)}"${files && html` enctype="multipart/form-data"`}>
${hidden('token', visit.session.formToken)}${hidden('form', randomUUID())}${content}</form>`;
}

/** A form that narrows its own page. Its fields become the page's parameters. */
export function searchForm({ url }: Visit, fields: Content, label = 'Show'): Html {
  return html`<form class="search" action="${url.pathname}">${fields}<button class="button secondary">${label}</button></form>`;
}

/** Links between the pages that share a tab. */
export function subpages(visit: Visit, pages: [path: string, label: string][]): Html {
  const isHere = (path: string) => visit.url.pathname.endsWith(path);
  return switcher(
    'Pages of this section',
    pages.map(([path, label]) => ({ label, href: link(visit, path), current: isHere(path) })),
  );
}

export function switcher(label: string, links: { label: string; href: string; current: boolean }[]): Html {
  return html`<nav class="switcher" aria-label="${label}">${links.map(
    ({ label, href, current }) => html`<a href="${href}"${current && html` aria-current="page"`}>${label}</a>`,
  )}</nav>`;
}

export function button(action: string, label: Content, kind: 'primary' | 'secondary' | 'plain' = 'primary'): Html {
  return html`<button class="button ${kind}" name="do" value="${action}">${label}</button>`;
}

export function linkButton(href: string, label: Content, kind: 'primary' | 'secondary' = 'secondary'): Html {
  return html`<a class="button ${kind}" href="${href}">${label}</a>`;
}

export const buttons = (...content: Content[]) => html`<div class="buttons">${content}</div>`;

/** Completes a label such as "Remove" for those who hear it without its row. */
export const unseen = (text: string) => html`<span class="unseen"> ${text}</span>`;

export const badge = (text: string, tone: Tone = 'quiet') => html`<span class="badge ${tone}">${text}</span>`;

export const callout = (content: Content, tone: Tone = 'quiet') => html`<div class="callout ${tone}">${content}</div>`;

export function heading(title: string, lead?: Content, back?: { href: string; label: string }): Html {
  return html`${back && html`<p class="back"><a href="${back.href}">${back.label}</a></p>`}
<h1>${title}</h1>${lead && html`<p class="lead">${lead}</p>`}`;
}

interface FieldOptions {
  name: string;
  label: string;
  hint?: Content;
  value?: string;
  required?: boolean;
  maxLength?: number;
  /** Makes it a text area. */
  rows?: number;
  code?: boolean;
  suggestions?: string[];
}

/** After a refusal, a field holds what was typed. */
export function textField({ refused }: Pick<Visit, 'refused'>, options: FieldOptions): Html {
  const { name, label, hint, required, maxLength, rows, code, suggestions } = options;
  const value = refused?.form.has(name) ? field(refused.form, name) : (options.value ?? '');
  const attributes = [
    html`id="${name}" name="${name}"`,
    required && html` required`,
    maxLength && html` maxlength="${maxLength}"`,
    hint && html` aria-describedby="${name}-hint"`,
    code && html` class="code" spellcheck="false"`,
    suggestions && html` list="${name}-list"`,
  ];
  const suggested = suggestions?.map((suggestion) => html`<option value="${suggestion}"></option>`);
  return html`<div class="field"><label for="${name}">${label}</label>
${hint && html`<p class="hint" id="${name}-hint">${hint}</p>`}
${rows ? html`<textarea ${attributes} rows="${rows}">${value}</textarea>` : html`<input type="text" ${attributes} value="${value}" autocomplete="off">`}
${suggested && html`<datalist id="${name}-list">${suggested}</datalist>`}</div>`;
}

export function choice(
  { refused }: Pick<Visit, 'refused'>,
  type: 'checkbox' | 'radio',
  options: { name: string; value?: string; label: Content; hint?: string; checked?: boolean },
): Html {
  const { name, value = 'yes', label, hint } = options;
  const checked = refused?.form.has(name) ? refused.form.getAll(name).includes(value) : options.checked;
  return html`<label class="choice"><input type="${type}" name="${name}" value="${value}"${checked && html` checked`}${type === 'radio' && html` required`}>
<span>${label}${hint && html`<span class="hint">${hint}</span>`}</span></label>`;
}

export function select(name: string, label: string, options: [value: string, label: string][], chosen?: string): Html {
  return html`<div class="field"><label for="${name}">${label}</label><select id="${name}" name="${name}">
${options.map(([value, text]) => html`<option value="${value}"${value === chosen && html` selected`}>${text}</option>`)}</select></div>`;
}

/** On a phone each row becomes a block, whose cells are labelled by their columns. The first cell names the row. */
export function table(columns: string[], rows: Content[][]): Html {
  const cell = (content: Content, i: number) =>
    i === 0 ? html`<th scope="row">${content}</th>` : html`<td data-label="${columns[i]}">${content}</td>`;
  return html`<table class="list"><thead><tr>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}</tbody></table>`;
}

/** Text that someone wrote, with its line breaks. */
export const quotation = (text: string) => html`<blockquote class="words">${text}</blockquote>`;
