import type { Findings } from '../../analysis/findings/findings.ts';
import { SHORTLIST_SHARE, SHORTLIST_TERMS } from '../../analysis/standing/shortlists.ts';
import { counted, whole } from '../../domain/common/counts.ts';
import type { Standing } from '../../domain/standing.ts';
import { fixed, NONE, percent } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { type Section, table } from '../common/parts.ts';
import { boundsText } from '../common/score-text.ts';

function shortlist({ model, digits }: Findings, title: string, meaning: string, rows: Standing[]): Content {
  if (rows.length === 0) return html`<h3>${title}</h3><p>Nobody is ${meaning} by more than chance would explain.</p>`;
  const hasDepartments = rows.some(({ department }) => department);
  const isCounted = rows.some(({ responses }) => responses !== null);
  return html`<h3>${title}</h3><p>${counted(rows.length, 'teacher')} ${meaning}, in alphabetical order.</p>${table(
    title,
    [
      'Teacher',
      ...(hasDepartments ? ['Department'] : []),
      '#Standing',
      '#90% interval',
      '#Expected',
      '#Terms',
      '#Sections',
      ...(isCounted ? ['#Responses'] : []),
      'This term',
    ],
    rows.map((row) => [
      row.teacher,
      ...(hasDepartments ? [row.department] : []),
      html`<b>${fixed(row.standing, digits)}</b>`,
      boundsText(row, model),
      fixed(row.expected, digits),
      row.terms,
      whole(row.sections),
      ...(isCounted ? [row.responses === null ? NONE : whole(row.responses)] : []),
      row.change ?? NONE,
    ]),
  )}`;
}

export function shortlistsSection(findings: Findings): Section | null {
  const { shortlists, summary } = findings;
  if (!shortlists) return null;
  const heading = { id: 'shortlists', title: 'Shortlists' };
  const { considered, support, recognition } = shortlists;
  if (considered === 0) {
    return {
      ...heading,
      body: html`<p>There are none yet. One term proves little about a person, so a teacher is considered only with scores from ${SHORTLIST_TERMS} terms or more, and with enough colleagues to compare with.</p>`,
    };
  }
  const body = html`<p>A teacher’s <b>standing</b> pools all their sections so far, and is set against what is expected in classes of the same sizes and departments. Considered here: the ${counted(considered, 'teacher')} of ${summary.terms.at(-1)} with scores from ${SHORTLIST_TERMS} terms or more. Each list takes at most about ${percent(SHORTLIST_SHARE)} of them, evenly from small classes and large.</p>
<p>A name here is a reason for a conversation, not a verdict. Read the teacher’s dossier first: it has their whole record and their replies.</p>
${shortlist(findings, 'For recognition', 'above what is expected', recognition)}
${shortlist(findings, 'For support', 'below what is expected', support)}`;
  return { ...heading, body };
}
