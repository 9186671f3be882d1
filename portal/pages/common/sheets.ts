/** What the portal adds around a teacher's page, a dossier or a department's pack. */
import type { Term } from '../../../shared/domain/term.ts';
import { type Content, html } from '../../../shared/views/common/html.ts';
import { offlinePage, type Sheet } from '../../../shared/views/common/sheet.ts';
import { linkHere } from '../../core/links.ts';
import type { Download } from '../../core/portal.ts';
import { parameter, type Visit } from '../../core/route.ts';
import { callout, switcher } from '../../views/controls.ts';
import { termName } from './lookup.ts';

export const HTML_TYPE = 'text/html; charset=utf-8';
const RECENT_TERMS = 4;

export const isDownload = (visit: Visit) => parameter(visit, 'download') !== undefined;

export const downloadLink = (visit: Visit) =>
  html`<a href="${linkHere(visit, { download: 'yes' })}">Download a copy</a>`;

/** A page as one file that opens without Lectern. */
export function sheetDownload(sheet: Sheet): Download {
  return {
    name: `${sheet.title.replaceAll(' · ', ' ').slice(0, 100)}.html`,
    type: HTML_TYPE,
    bytes: Buffer.from(offlinePage(sheet)),
  };
}

/** Links to the same page in other terms, newest first. */
export function termChooser(visit: Visit, terms: Term[], current: Term): Content {
  if (terms.length < 2) return null;
  const links = terms
    .toReversed()
    .map((term) => ({ label: termName(term), href: linkHere(visit, { term }), current: term === current }));
  if (links.length <= RECENT_TERMS + 2) return switcher('Terms', links);
  const earlier = links.slice(RECENT_TERMS);
  return html`${switcher('Recent terms', links.slice(0, RECENT_TERMS))}
<details${earlier.some((link) => link.current) && html` open`}><summary>Earlier terms</summary>${switcher('Earlier terms', earlier)}</details>`;
}

export function unreleasedNote({ terms }: Visit, term: Term): Content {
  const isReleased = terms.some((visible) => visible.term === term && visible.released);
  return !isReleased && callout(`${termName(term)} is not released, so only the office can see this page.`);
}

export function sheetTools(chooser: Content, links: Content[], note?: Content): Content {
  return html`<div class="sheet-tools">${chooser}<p class="tools">${links}</p>${note}</div>`;
}
