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
  const { disputed, predictions, model, digits } = findings;
  if (predictions.length === 0) return null;
  if (disputed.length === 0) return html`<p>No rating is far from what its indicators suggest.</p>`;
  const numeric = model.rating.kind === 'number';
  const rule = numeric
    ? `is more than ${DISPUTED_ERRORS} typical misses from the prediction`
    : 'is a grade that the model found unlikely';
  return html`<h3>Ratings that the indicators do not bear out</h3>
<p>Here the rating ${rule}. It may be a slip, or the rater may know something that the indicators miss. The farthest come first.</p>
${reviewList(
  findings,
  'Ratings to review',
  disputed,
  numeric ? ['#Rated', '#Predicted'] : ['Rated', 'Predicted'],
  ({ evaluation, rating, score, grade }) =>
    numeric ? [fixed(rating, digits), fixed(score, digits)] : [evaluation.rating, grade],
)}`;
}

function unusualPart(findings: Findings): Content {
  const { unusual, profiles, model, digits } = findings;
  if (unusual.length === 0) return html`<p>Every evaluation resembles some that the model learned from.</p>`;
  const numeric = model.rating.kind === 'number';
  return html`<h3 id="unusual">Evaluations unlike the others</h3>
<p>No other teacher that the model learned from has similar indicators, so these scores are less sure than their intervals say.</p>
${reviewList(
  findings,
  'Unusual evaluations',
  unusual,
  ['Most unusual indicator', '#Value', '#Typical', numeric ? '#Score' : 'Grade'],
  ({ column, value, score, grade }) => [
    profiles[column].name,
    plain(value),
    plain(profiles[column].typical),
    numeric ? fixed(score, digits) : grade,
  ],
)}`;
}

export function reviewSection(findings: Findings): Section | null {
  if (!findings.training?.evaluations.length) return null;
  return { id: 'review', title: 'For a second look', body: [disputedPart(findings), unusualPart(findings)] };
}
