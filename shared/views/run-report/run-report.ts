import type { Findings } from '../../analysis/findings/findings.ts';
import { counted } from '../../domain/common/counts.ts';
import { termsText } from '../common/format.ts';
import { html, page } from '../common/html.ts';
import script from '../generated/script.ts';
import styles from '../generated/styles.ts';
import { accuracySection } from './accuracy.ts';
import { dataSection } from './data.ts';
import { driftSection } from './drift.ts';
import { factorsSection } from './factors.ts';
import { fairnessSection } from './fairness.ts';
import { gradesSection } from './grades.ts';
import { importanceSection } from './importance.ts';
import { modelCardSection } from './model-card.ts';
import { opening } from './opening.ts';
import { reviewSection } from './review.ts';
import { scoresSection } from './scores.ts';
import { shortlistsSection } from './shortlists.ts';

/** What a dean acts on comes first, and the method after it. */
const SECTIONS = [
  shortlistsSection,
  gradesSection,
  fairnessSection,
  reviewSection,
  driftSection,
  importanceSection,
  accuracySection,
  dataSection,
  factorsSection,
  scoresSection,
  modelCardSection,
];

/** report.html: one file that needs no network. */
export function renderRunReport(findings: Findings): string {
  const { programme, terms, startedAt } = findings.summary;
  const sections = SECTIONS.flatMap((section) => section(findings) ?? []);
  const period = findings.ordered ? termsText(terms) : counted(terms.length, 'term');
  const title = period ? `Evaluation report, ${period}` : 'Evaluation report';
  const body = html`<header>
<p class="eyebrow">Confidential: names individual teachers</p>
<h1>${title}</h1>
<p class="muted">${programme !== 'default' && `Programme: ${programme} · `}Made on ${startedAt.slice(0, 10)}</p>
</header>
<main>
${opening(findings)}
<nav aria-label="Sections">${sections.map(({ id, title }) => html`<a href="#${id}">${title}</a>`)}</nav>
<noscript><p class="notice">The charts and the table of scores need JavaScript. The scores are also in scores.csv.</p></noscript>
${sections.map(({ id, title, body }) => html`<section id="${id}"><h2>${title}</h2>\n${body}</section>\n`)}
</main>`;
  return page(title, styles.run, body, script);
}
