/** What lies behind a teacher's scores, and what other answers would have given: `lectern explain` as a page. */
import type { Explanation, SectionExplanation } from '../../../shared/analysis/feedback/explanation.ts';
import { explanationOf } from '../../../shared/app/queries/pages/explanation.ts';
import { Rejection } from '../../../shared/domain/common/rejection.ts';
import { fixed, plain, signed } from '../../../shared/views/common/format.ts';
import { type Content, html } from '../../../shared/views/common/html.ts';
import { link } from '../../core/links.ts';
import { parameter, type Route, type Visit } from '../../core/route.ts';
import { callout, heading, hidden, quotation, searchForm, select, table, textField } from '../../views/controls.ts';
import { termName } from '../common/lookup.ts';

function changesOf(visit: Visit): Map<string, number> {
  const [indicator, typed] = [parameter(visit, 'indicator'), parameter(visit, 'value')?.trim()];
  if (!indicator || !typed) return new Map();
  const value = Number(typed.replace(',', '.'));
  if (!Number.isFinite(value)) throw new Rejection(`"${typed}" is not a number. Go back, and give one such as 4.5.`);
  return new Map([[indicator, value]]);
}

function sectionPart(own: SectionExplanation, { baseline }: Explanation): Content {
  const { section, score, grade, status, method, caution, reply, contributions, explained, whatIf } = own;
  const result =
    status === 'scored' ? [score !== null && plain(score), grade].filter(Boolean).join(', ') : `no score (${status})`;
  const rows = contributions.map(({ label, value, typical, contribution }) => [
    label,
    value === null ? 'missing' : fixed(value, 2),
    fixed(typical, 2),
    signed(contribution, 2),
  ]);
  const outcome =
    whatIf &&
    [whatIf.change !== null && `${plain(whatIf.score)} (${signed(whatIf.change, 2)})`, whatIf.grade]
      .filter(Boolean)
      .join(', ');
  return html`<h2>${section || 'Result'}: ${result}</h2>
${status === 'scored' && method === 'observed' && html`<p>This is the students’ own overall rating. No model changes it.</p>`}
${caution && html`<p>Caution: ${caution}</p>`}${reply && html`<p>The teacher’s reply:</p>${quotation(reply)}`}
${outcome && callout(html`With that value, the indicators would give <b>${outcome}</b>.`)}
${rows.length > 0 && html`<p>A typical evaluation gets ${fixed(baseline, 2)}. These points take it to ${fixed(explained, 2)}.</p>${table(['Indicator', 'Value', 'Typical', 'Points'], rows)}`}`;
}

export const explainRoute: Route = {
  path: '/explain',
  rule: 'office',
  async show(visit) {
    const { store, state, target } = visit;
    const explanation = await explanationOf(store, state, target.teacher ?? '', {
      term: target.term,
      changes: changesOf(visit),
    });
    const { teacher, term, sections } = explanation;
    const indicators = new Map(
      sections.flatMap(({ contributions }) => contributions.map(({ indicator, label }) => [indicator, label] as const)),
    );
    const whatIf = searchForm(visit, [
      hidden('teacher', teacher),
      hidden('term', term),
      select('indicator', 'What if', [...indicators], parameter(visit, 'indicator')),
      textField(visit, { name: 'value', label: 'had been', value: parameter(visit, 'value'), required: true }),
    ]);
    const title = `Behind the scores of ${teacher}, ${termName(term)}`;
    const back = { href: link(visit, '/teacher', { teacher, term }), label: 'The teacher’s page' };
    const body = html`${heading(title, 'The points describe the model. They are associations, not causes.', back)}
${indicators.size > 0 && whatIf}${sections.map((section) => sectionPart(section, explanation))}`;
    return { title, body, tab: 'teachers', recorded: { action: 'viewed an explanation', teacher, term } };
  },
};
