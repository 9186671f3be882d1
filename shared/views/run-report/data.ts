import type { DataQuality } from '../../analysis/findings/data-quality.ts';
import type { Findings } from '../../analysis/findings/findings.ts';
import { counted, whole } from '../../domain/common/counts.ts';
import type { ColumnRole } from '../../domain/dataset.ts';
import { headersOf, matchQuestions } from '../../domain/programme/question.ts';
import { fixed, listed, percent, plain, sentence } from '../common/format.ts';
import { html } from '../common/html.ts';
import { bullets, facts, folded, type Section, table } from '../common/parts.ts';

function responsesText({ responses }: DataQuality): string | false {
  if (!responses) return false;
  const rate = responses.rate === null ? '' : `, from ${percent(responses.rate)} of those enrolled`;
  return `${whole(responses.total)}${rate}; the median evaluation has ${plain(responses.median, 0)}`;
}

export function dataSection({ summary, dataset, dataQuality, model, programme, labelOf }: Findings): Section {
  const { counts, agreement, columns, notes } = summary;
  const withheld = dataQuality.withheld.map(({ reason, count }) => `${whole(count)} (${reason})`);
  const missing = dataQuality.missing.map(({ label, share }) => `${label} (${percent(share)})`);
  const responses = responsesText(dataQuality);
  const remarks = new Set([...notes, ...model.notes]);
  const used = new Set(model.indicators);
  const unused = dataset.indicators.filter(({ name }) => !used.has(name));
  const isUsed = (column: string) =>
    matchQuestions(
      [column],
      model.indicators.flatMap((name) => headersOf(programme.questions, name)),
    )[0] >= 0;
  const roleOf = ({ column, role, reason }: ColumnRole) =>
    role === 'indicator' && !isUsed(column) ? 'not used in the scores' : reason ? `${role}: ${reason}` : role;
  const roles = [...Map.groupBy(columns, roleOf)];
  const body = html`<p>An evaluation is one teacher, or one teacher's section, in one term. Its indicators are the inputs. Its rating, where it has one, is the overall judgement of the students or of a panel.</p>
${facts([
  ['Evaluations', whole(counts.evaluations)],
  ['With a rating', whole(counts.rated)],
  ['Without a score', listed(withheld) || '0'],
  responses !== false && ['Student responses', responses],
  ['Indicators used', whole(used.size)],
  unused.length > 0 && [
    'Read, but not used',
    listed(
      unused.map(({ name }) => labelOf(name)),
      8,
    ),
  ],
  ['Missing values', listed(missing) || 'none'],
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
