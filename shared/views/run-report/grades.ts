import { MIN_GROUP } from '../../analysis/fairness/groups.ts';
import type { Findings } from '../../analysis/findings/findings.ts';
import { compareText } from '../../domain/common/collections.ts';
import { whole } from '../../domain/common/counts.ts';
import { gradeColour } from '../common/chart-data.ts';
import { departmentText, fixed, listed, percent } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { chart, folded, legend, type Section, table } from '../common/parts.ts';
import { scoreMeaning, scoreText } from '../common/score-text.ts';
import { intervalName, UNKNOWN_ORDER } from '../sheet/words.ts';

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

function histogram({ distribution: { histogram: bins }, grades }: Findings): Content {
  const caption = grades.length > 0 ? { title: 'All scores,', note: 'coloured by grade.' } : { title: 'All scores.' };
  return bins.length > 0 && chart('histogram', { bins, grades }, caption);
}

function byDepartment({ distribution: { byDepartment: departments }, grades, digits }: Findings): Content {
  if (departments.length < 2) return null;
  const drawn = departments
    .slice(0, DEPARTMENTS_DRAWN)
    .map((own) => ({ ...own, label: `${departmentText(own.name)} (${whole(own.size)})` }));
  const which = drawn.length < departments.length ? `The ${drawn.length} largest` : 'Largest first';
  const note = `${which}, with the number of evaluations. Subjects differ in how they are rated, so a gap here is not by itself a gap in teaching. Departments with fewer than ${MIN_GROUP} teachers are left out.`;
  const figure =
    grades.length > 0
      ? chart(
          'shares',
          { groups: drawn.map(({ label, gradeCounts }) => ({ label, counts: gradeCounts })), grades },
          {
            title: 'Grades by department.',
            note,
            key: legend(grades.map((grade, g) => [grade, gradeColour(g, grades.length)])),
          },
        )
      : chart(
          'intervals',
          {
            measure: 'Score',
            rows: drawn.flatMap(({ label, quartiles }) =>
              quartiles ? { label, value: quartiles.median, low: quartiles.low, high: quartiles.high } : [],
            ),
          },
          { title: 'Scores by department.', note: `The median, and the range of the middle half. ${note}` },
        );
  const rows = departments
    .toSorted((a, b) => compareText(a.name, b.name))
    .map(({ name, size, gradeCounts, quartiles }) => [
      name,
      whole(size),
      ...(grades.length > 0
        ? gradeCounts.map((count) => percent(count / size))
        : [quartiles?.low, quartiles?.median, quartiles?.high].map((score) => fixed(score, digits))),
    ]);
  const headings = (grades.length > 0 ? grades : ['First quartile', 'Median', 'Third quartile']).map(
    (heading) => `#${heading}`,
  );
  return [
    figure,
    folded('Every department in numbers', table('Departments', ['Department', '#Evaluations', ...headings], rows)),
  ];
}

function byTerm({ distribution: { byTerm: terms }, ordered }: Findings): Content {
  if (terms.length < TERMS_FOR_A_TREND) return null;
  if (!ordered) return html`<p>${UNKNOWN_ORDER}</p>`;
  const changed = terms.filter(({ newQuestions }) => newQuestions).map(({ term }) => term);
  const breaks =
    changed.length > 0 ? ` A dashed line marks where the questionnaire changed: in ${listed(changed)}.` : '';
  return chart('terms', terms, {
    title: 'Scores by term.',
    note: `The median, and the range of the middle half.${breaks}`,
  });
}

export function gradesSection(findings: Findings): Section | null {
  const { scored, model, grades, distribution } = findings;
  if (scored.length === 0) return null;
  const doubt =
    grades.length > 0 &&
    distribution.medianIntervalWidth !== null &&
    html`<p>A grade is less sure than it looks when the score’s ${intervalName(model)} reaches into another grade. That is so for ${percent(distribution.uncertainGrades)} of the evaluations. ${scoreMeaning(model)}</p>`;
  const overall =
    grades.length > 0
      ? html`<div class="columns wide-first">${histogram(findings)}${gradeTable(findings)}</div>`
      : histogram(findings);
  return {
    id: 'grades',
    title: grades.length > 0 ? 'Grades' : 'Distribution',
    body: [doubt, overall, byDepartment(findings), byTerm(findings)],
  };
}
