import type { Findings } from '../../analysis/findings/findings.ts';
import { groupBy } from '../../domain/collections.ts';
import { counted, whole } from '../../domain/counts.ts';
import type { Dataset } from '../../domain/dataset.ts';
import { quantile, sorted, sum } from '../../numerics/stats.ts';
import { fixed, listed, percent, plain, sentence } from '../common/format.ts';
import { html } from '../common/html.ts';
import { bullets, facts, folded, type Section, table } from '../common/parts.ts';

function responsesText({ evaluations }: Dataset): string | false {
  const counts = evaluations.map(({ responses }) => responses).filter((count) => count !== null);
  if (counts.length === 0) return false;
  const sized = evaluations.filter(({ responses, enrolled }) => responses !== null && enrolled);
  const total = (field: 'responses' | 'enrolled') => sum(sized.map((evaluation) => evaluation[field] ?? 0));
  const rate = sized.length > 0 ? `, from ${percent(total('responses') / total('enrolled'))} of those enrolled` : '';
  return `${whole(sum(counts))}${rate}; the median evaluation has ${plain(quantile(sorted(counts), 0.5), 0)}`;
}

function blanksText({ indicators, evaluations }: Dataset): string {
  const blanks = indicators.map(({ name }) => ({ name, count: 0 }));
  for (const { values } of evaluations) {
    for (let j = values.indexOf(null); j >= 0; j = values.indexOf(null, j + 1)) blanks[j].count++;
  }
  const worst = blanks.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
  return listed(worst.map(({ name, count }) => `${name} (${percent(count / evaluations.length)})`)) || 'none';
}

export function dataSection({ summary, dataset, scores, model }: Findings): Section {
  const { counts, agreement, columns, notes } = summary;
  const reasons = groupBy(
    scores.filter(({ score }) => score === null),
    ({ status }) => status,
  );
  const withheld = [...reasons].map(([reason, rows]) => `${whole(rows.length)} (${reason})`);
  const responses = responsesText(dataset);
  const remarks = new Set([...notes, ...(model.kind === 'fce' ? model.notes : [])]);
  const roles = [...groupBy(columns, ({ role, reason }) => (reason ? `${role}: ${reason}` : role))];
  const body = html`<p>An evaluation is one teacher, or one teacher's section, in one term. Its indicators are the inputs. Its rating, where it has one, is the overall judgement that the model learns to reproduce.</p>
${facts([
  ['Evaluations', whole(counts.evaluations)],
  ['With a rating', whole(counts.rated)],
  ['Without a score', listed(withheld) || '0'],
  responses !== false && ['Student responses', responses],
  ['Indicators', whole(dataset.indicators.length)],
  ['Missing values', blanksText(dataset)],
  agreement && [
    'Agreement between experts',
    `kappa ${fixed(agreement.kappa, 2)}, from ${counted(agreement.raters, 'expert')} on ${counted(agreement.evaluations, 'evaluation')} (0 is chance, 1 is complete)`,
  ],
])}
${bullets([...remarks].map(sentence))}
${folded(
  'How each column was used',
  table(
    'Column roles',
    ['Role', 'Columns'],
    roles.map(([role, members]) => [role, members.map(({ column }) => column).join(', ')]),
  ),
)}`;
  return { id: 'data', title: 'Data quality', body };
}
