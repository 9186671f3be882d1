import { MIN_GROUP } from '../../analysis/fairness/groups.ts';
import type { Findings } from '../../analysis/findings/findings.ts';
import { compareText } from '../../domain/common/collections.ts';
import { whole } from '../../domain/common/counts.ts';
import { gradeColour } from '../common/chart-data.ts';
import { percent } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { chart, folded, legend, type Section, table } from '../common/parts.ts';
import { scoreMeaning, scoreText } from '../common/score-text.ts';

const DEPARTMENTS_DRAWN = 20;
const TERMS_FOR_A_TREND = 3;

function gradeTable({ scored, distribution, grades, model, scale }: Findings): Content {
  const counts = distribution.gradeCounts;
  const numeric = model.rating.kind === 'number';
  const start = (g: number) => scoreText(scale.min + (model.bands[g].from / 100) * (scale.max - scale.min), model);
  return table(
    'Grades',
    ['Grade', ...(numeric ? ['#From'] : []), '#Evaluations', '#Share'],
    grades.map((grade, g) => [
      html`<i class="swatch" style="background:${gradeColour(g, grades.length)}"></i>${grade}`,
      ...(numeric ? [start(g)] : []),
      whole(counts[g]),
      percent(counts[g] / scored.length),
    ]),
  );
}

function histogram({ distribution, grades }: Findings): Content {
  return chart(
    'histogram',
    { bins: distribution.histogram, grades },
    { title: 'All scores,', note: 'coloured by grade.' },
  );
}

function byDepartment({ distribution: { byDepartment: departments }, grades }: Findings): Content {
  if (departments.length === 0) return null;
  const groups = departments
    .slice(0, DEPARTMENTS_DRAWN)
    .map(({ name, size, gradeCounts: counts }) => ({ label: `${name} (${whole(size)})`, counts }));
  const which = groups.length < departments.length ? `The ${groups.length} largest` : 'Largest first';
  const note = `${which}, with the number of evaluations. Subjects differ in how they are rated, so a gap here is not by itself a gap in teaching. Departments with fewer than ${MIN_GROUP} teachers are left out.`;
  const key = legend(grades.map((grade, g) => [grade, gradeColour(g, grades.length)]));
  return html`${chart('shares', { groups, grades }, { title: 'Grades by department.', note, key })}
${folded(
  'Every department in numbers',
  table(
    'Grades by department',
    ['Department', '#Evaluations', ...grades.map((grade) => `#${grade}`)],
    departments
      .toSorted((a, b) => compareText(a.name, b.name))
      .map(({ name, size, gradeCounts: counts }) => [
        name,
        whole(size),
        ...counts.map((count) => percent(count / size)),
      ]),
  ),
)}`;
}

function byTerm({ distribution: { byTerm: terms }, summary }: Findings): Content {
  if (summary.terms.length < TERMS_FOR_A_TREND) return null;
  return chart('terms', terms, { title: 'Scores by term.', note: 'The median, and the range of the middle half.' });
}

export function gradesSection(findings: Findings): Section | null {
  const { scored, model } = findings;
  if (scored.length === 0) return null;
  const body = html`<p>A grade is less sure than it looks when the score’s ${model.kind === 'fce' ? 'range' : '90% interval'} reaches into another grade. That is so for ${percent(findings.distribution.uncertainGrades)} of the evaluations. ${scoreMeaning(model)}</p>
<div class="columns wide-first">${histogram(findings)}${gradeTable(findings)}</div>
${byDepartment(findings)}${byTerm(findings)}`;
  return { id: 'grades', title: 'Grades', body };
}
