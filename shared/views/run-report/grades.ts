import { roundNumber } from '../../analysis/explain/advice.ts';
import { MIN_GROUP, teacherCount } from '../../analysis/fairness/groups.ts';
import type { Findings, ScoredEvaluation } from '../../analysis/findings/findings.ts';
import { compareText, groupBy } from '../../domain/collections.ts';
import { whole } from '../../domain/counts.ts';
import { quantile, sorted } from '../../numerics/stats.ts';
import { type ChartData, gradeColour } from '../common/chart-data.ts';
import { percent } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { chart, folded, legend, type Section, table } from '../common/parts.ts';
import { gradesWithin, scoreMeaning, scoreText } from '../common/verdict.ts';

const BINS = 30;
const DEPARTMENTS_DRAWN = 20;
const TERMS_FOR_A_TREND = 3;

function gradeCounts(rows: readonly ScoredEvaluation[], grades: readonly string[]): number[] {
  const counts = grades.map(() => 0);
  for (const { grade } of rows) counts[grades.indexOf(grade)]++;
  return counts;
}

function gradeTable({ scored, grades, model, scale }: Findings): Content {
  const counts = gradeCounts(scored, grades);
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

function histogram({ scored, grades, scale }: Findings): Content {
  const ascending = sorted(scored.map(({ score }) => score));
  const width = roundNumber((quantile(ascending, 1) - ascending[0] || scale.max - scale.min) / BINS);
  const lastBin = Math.ceil(scale.max / width - 1e-9) - 1;
  const bins: ChartData['histogram']['bins'] = [];
  for (const [bin, rows] of groupBy(scored, ({ score }) => Math.min(lastBin, Math.floor(score / width + 1e-9)))) {
    gradeCounts(rows, grades).forEach((count, g) => {
      if (count > 0) bins.push({ from: bin * width, to: (bin + 1) * width, count, grade: grades[g] });
    });
  }
  return chart('histogram', { bins, grades }, { title: 'All scores,', note: 'coloured by grade.' });
}

function byDepartment({ scored, grades }: Findings): Content {
  const departments = [...groupBy(scored, ({ evaluation }) => evaluation.department)]
    .filter(([name, rows]) => name !== '' && teacherCount(rows.map(({ evaluation }) => evaluation)) >= MIN_GROUP)
    .map(([name, rows]) => ({ name, size: rows.length, counts: gradeCounts(rows, grades) }))
    .sort((a, b) => b.size - a.size || compareText(a.name, b.name));
  if (departments.length === 0) return null;
  const groups = departments
    .slice(0, DEPARTMENTS_DRAWN)
    .map(({ name, size, counts }) => ({ label: `${name} (${whole(size)})`, counts }));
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
      .sort((a, b) => compareText(a.name, b.name))
      .map(({ name, size, counts }) => [name, whole(size), ...counts.map((count) => percent(count / size))]),
  ),
)}`;
}

function byTerm({ scored, summary }: Findings): Content {
  if (summary.terms.length < TERMS_FOR_A_TREND) return null;
  const rows = groupBy(scored, ({ evaluation }) => evaluation.term);
  const terms = summary.terms
    .filter((term) => rows.has(term))
    .map((term) => {
      const ascending = sorted(rows.get(term)?.map(({ score }) => score) ?? []);
      const [low, median, high] = [0.25, 0.5, 0.75].map((share) => quantile(ascending, share));
      return { term, low, median, high };
    });
  return chart('terms', terms, { title: 'Scores by term.', note: 'The median, and the range of the middle half.' });
}

export function gradesSection(findings: Findings): Section | null {
  const { scored, model } = findings;
  if (scored.length === 0) return null;
  const open = scored.filter((row) => gradesWithin(row, model).length > 1).length;
  const body = html`<p>A grade is less sure than it looks when the score’s ${model.kind === 'fce' ? 'range' : '90% interval'} reaches into another grade. That is so for ${percent(open / scored.length)} of the evaluations. ${scoreMeaning(model)}</p>
<div class="columns wide-first">${histogram(findings)}${gradeTable(findings)}</div>
${byDepartment(findings)}${byTerm(findings)}`;
  return { id: 'grades', title: 'Grades', body };
}
