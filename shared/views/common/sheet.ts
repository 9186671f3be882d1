/** A page for one reader: a teacher's page, a dossier or a department's pack. */
import styles from '../generated/styles.ts';
import { type Content, type Html, html, page } from './html.ts';

/** Its body has no script and no style attribute, so it can stand under a strict content policy. */
export interface Sheet {
  title: string;
  body: Html;
}

export const SHEET_STYLES: string = styles.sheet;

export function sheet(
  title: string,
  heading: { kind: string; name: string; details: string },
  content: Content,
): Sheet {
  const body = html`<article class="sheet">
<header><p class="eyebrow">${heading.kind} · confidential</p><h1>${heading.name}</h1><p class="muted">${heading.details}</p></header>
${content}
</article>`;
  return { title, body };
}

/** One file that needs no network. */
export function offlinePage({ title, body }: Sheet): string {
  return page(title, SHEET_STYLES, html`<main>${body}</main>`);
}
