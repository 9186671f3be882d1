import { type Figures, SWEEP_SPLITS } from '../../learning/claims/figures.ts';
import type { TestedComparison } from '../../learning/claims/verdicts.ts';
import { html, page } from '../common/html.ts';
import { bullets, type Section, table } from '../common/parts.ts';
import script from '../generated/script.ts';
import styles from '../generated/styles.ts';
import { FAMILY_HEADINGS, familiesIntroduction, familyNotes, familyRows, measureName } from './cells.ts';
import { claimsSection } from './claims.ts';
import { figureSections } from './figures.ts';

function familiesSection(comparison: TestedComparison): Section {
  const headings = FAMILY_HEADINGS.map((heading, j) => (j > 0 ? `#${heading}` : heading));
  const body = html`<p>${familiesIntroduction(comparison)}</p>
${table('Families', headings, familyRows(comparison))}
${bullets(familyNotes(comparison))}`;
  return { id: 'families', title: 'All families, as Lectern tunes them', body };
}

/** compare.html: one file that needs no network, and names no teacher. */
export function renderComparison(fileName: string, comparison: TestedComparison, figures?: Figures): string {
  const drawn = figures ? figureSections(figures, measureName('mse', comparison)) : [];
  const sections = [claimsSection(comparison) ?? [], familiesSection(comparison), drawn].flat();
  const title = "The papers' methods on your data";
  const method = `Curves of training are of the first split, in squared standard deviations of the rating or, for grade words, as a Brier score. Sweeps are means over the first ${Math.min(SWEEP_SPLITS, comparison.splits)} splits.`;
  const body = html`<header>
<p class="eyebrow">Comparison of methods</p>
<h1>${title}</h1>
<p class="muted">${fileName} · ${comparison.ratings} ratings · ${comparison.splits} splits</p>
</header>
<main>
<nav aria-label="Sections">${sections.map(({ id, title }) => html`<a href="#${id}">${title}</a>`)}</nav>
${figures && html`<noscript><p class="notice">The charts need JavaScript.</p></noscript>`}
${sections.map(({ id, title, body }) => html`<section id="${id}"><h2>${title}</h2>\n${body}</section>\n`)}
</main>
${figures && html`<footer><p class="muted">${method}</p></footer>`}`;
  return page(title, styles.run, body, figures && script);
}
