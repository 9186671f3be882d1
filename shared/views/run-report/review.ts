import { DISPUTED_ERRORS } from '../../analysis/fairness/disputed-ratings.ts';
import type { Findings } from '../../analysis/findings/findings.ts';
import { whole } from '../../domain/common/counts.ts';
import type { Evaluation } from '../../domain/dataset.ts';
import { fixed, plain } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { folded, type Section, table } from '../common/parts.ts';

const SHOWN = 8;
const MAX_LISTED = 500;

function reviewList<Row extends { evaluation: Evaluation }>(
  { summary }: Findings,
  label: string,
  rows: readonly Row[],
  headings: string[],
  cells: (row: Row) => Content[],
): Content {
  const sections = rows.some(({ evaluation }) => evaluation.section !== '');
  const terms = summary.terms.length > 1;
  const place = (teacher: string, section: string, term: string) => [
    teacher,
    ...(sections ? [section] : []),
    ...(terms ? [term] : []),
  ];
  const part = (from: number, to: number) =>
    table(
      label,
      [...place('Teacher', 'Section', 'Term'), ...headings],
      rows.slice(from, to).map((row) => {
        const { teacher, section, term } = row.evaluation;
        return [...place(teacher, section, term), ...cells(row)];
      }),
    );
  const more = Math.min(rows.length, MAX_LISTED) - SHOWN;
  return [part(0, SHOWN), more > 0 && folded(`The next ${whole(more)}`, part(SHOWN, MAX_LISTED))];
}

function disputedPart(findings: Findings): Content {
  const { disputed, model, digits, observed } = findings;
  if (!disputed) return null;
  if (disputed.length === 0) return html`<p>No rating is far from what its indicators suggest.</p>`;
  const numeric = model.rating.kind === 'number';
  const rule = numeric
    ? `is more than ${DISPUTED_ERRORS} typical misses from the prediction`
    : 'is a grade that the model found unlikely';
  const difference =
    observed > 0
      ? '“Predicted” is what the students’ other answers suggest, by a model that did not learn from this rating. It differs from the score, which is the rating itself.'
      : '“Predicted” comes from a model that did not learn from this rating, which makes it a fair check. It can differ from the score, because the model that gives the scores learned from all the ratings.';
  const headings = observed > 0 ? ['Rated', 'Predicted'] : ['Rated', 'Predicted', numeric ? 'Score' : 'Grade'];
  return html`<h3>Ratings that the indicators do not bear out</h3>
<p>Here the rating ${rule}. It may be a slip, or those who rated may know something that the indicators miss. The farthest come first.</p>
<p class="muted">${difference}</p>
${reviewList(
  findings,
  'Ratings to review',
  disputed,
  numeric ? headings.map((heading) => `#${heading}`) : headings,
  ({ evaluation, rating, score, grade, published }) =>
    (numeric
      ? [rating, score, published.score].map((value) => fixed(value, digits))
      : [evaluation.rating, grade, published.grade]
    ).slice(0, headings.length),
)}`;
}

function unusualPart(findings: Findings): Content {
  const { unusual, profiles, model, digits } = findings;
  if (unusual.length === 0) return null;
  const numeric = model.rating.kind === 'number';
  return html`<h3>Evaluations unlike the rated ones</h3>
<p>The model learned from no indicators like these, so their scores carry a caution and wider intervals. A rating for any of them would help.</p>
${reviewList(
  findings,
  'Unusual evaluations',
  unusual,
  ['Most unusual indicator', '#Value', '#Typical', numeric ? '#Score' : 'Grade'],
  ({ column, value, score, grade }) => [
    profiles[column].label,
    plain(value),
    plain(profiles[column].typical),
    numeric ? fixed(score, digits) : grade,
  ],
)}`;
}

export function reviewSection(findings: Findings): Section | null {
  const body = [disputedPart(findings), unusualPart(findings)];
  return body.some(Boolean) ? { id: 'review', title: 'For a second look', body } : null;
}
