import type { Finding, TestedClaim, TestedComparison } from '../../learning/claims/verdicts.ts';
import { type Html, html } from '../common/html.ts';
import { folded, type Section, table } from '../common/parts.ts';
import { changeText, claimNotes, measureName, pText, valueText } from './cells.ts';

function verdictCell(claim: TestedClaim, finding: Finding): Html {
  const { verdict, p, correctedP } = finding;
  return html`<b${verdict.endsWith('fails') && html` class="flag"`}>${verdict}</b>: ${changeText(claim, finding)}<br><small class="muted">p ${pText(p)}, corrected ${pText(correctedP)}</small>`;
}

function budgetsTable(claims: readonly TestedClaim[], paper: string): Html {
  const rows = claims.map(({ statement, measure, underPaper, today }) => [
    statement,
    ...[underPaper.claimant, underPaper.rival, today.claimant, today.rival].map(
      ({ value, budget }) => html`<b>${valueText(measure, value)}</b><br><small class="muted">${budget}</small>`,
    ),
  ]);
  return table(
    `Budgets, ${paper}`,
    ['Claim', "The paper's model", "The paper's rival", 'The model, today', 'The rival, today'],
    rows,
  );
}

export function claimsSection(comparison: TestedComparison): Section | null {
  if (comparison.claims.length === 0) return null;
  const papers = [...Map.groupBy(comparison.claims, ({ paper }) => paper)].map(([paper, claims]) => {
    const rows = claims.map((claim) => [
      html`${claim.statement}<br><small class="muted">by ${measureName(claim.measure, comparison)}${claim.reported && `; the paper has ${claim.reported}`}</small>`,
      verdictCell(claim, claim.underPaper),
      verdictCell(claim, claim.today),
    ]);
    return html`<h3>${paper}</h3>
${table(`Claims, ${paper}`, ['Claim', "Under the paper's conditions", "Against today's practice"], rows)}
${folded("Each side's result and budget", budgetsTable(claims, paper))}`;
  });
  return { id: 'claims', title: "The papers' claims", body: html`<p>${claimNotes(comparison).join(' ')}</p>${papers}` };
}
