/** The pieces that the sections of the reports are made of. */
import type { ChartData } from './chart-data.ts';
import { type Content, dataBlock, type Html, html } from './html.ts';

export interface Section {
  id: string;
  title: string;
  body: Content;
}

/** Lets a wide table scroll sideways, by keyboard too. */
export function scrolling(label: string, content: Content): Html {
  return html`<div class="scroll" role="group" aria-label="${label}" tabindex="0">${content}</div>`;
}

/** A heading that starts with # marks a column of numbers, which are set to the right. */
export function table(label: string, headings: readonly string[], rows: readonly (readonly Content[])[]): Html {
  const align = headings.map((heading) => heading.startsWith('#') && html` class="number"`);
  return scrolling(
    label,
    html`<table>
<thead><tr>${headings.map((heading, j) => html`<th scope="col"${align[j]}>${heading.replace(/^#/, '')}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map((cell, j) => html`<td${align[j]}>${cell}</td>`)}</tr>\n`)}</tbody>
</table>`,
  );
}

export function facts(rows: readonly (readonly [name: string, value: Content] | false | null | undefined)[]): Html {
  return html`<dl class="facts">${rows.map((row) => row && html`<dt>${row[0]}</dt><dd>${row[1]}</dd>`)}</dl>`;
}

export function bullets(items: readonly Content[]): Content {
  return items.length > 0 && html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
}

/** Detail that most readers can skip. */
export function folded(summary: string, content: Content): Html {
  return html`<details><summary>${summary}</summary>${content}</details>`;
}

export function legend(entries: readonly (readonly [label: string, colour: string])[]): Html {
  return html`<p class="legend">${entries.map(
    ([label, colour]) => html`<span><i style="background:${colour}"></i>${label}</span>`,
  )}</p>`;
}

/** The page's script draws it. */
export function chart<Kind extends keyof ChartData>(
  kind: Kind,
  data: ChartData[Kind],
  { title, note, key }: { title: string; note?: Content; key?: Content },
): Html {
  return html`<figure><figcaption><b>${title}</b> ${note}</figcaption>${key}
<div data-chart="${kind}" role="img" aria-label="Chart: ${title}">${dataBlock(data)}</div></figure>`;
}
