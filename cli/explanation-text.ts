import type { Explanation, SectionExplanation } from '../shared/analysis/explain/teacher.ts';
import { counted } from '../shared/domain/common/counts.ts';
import { UNDATED } from '../shared/domain/dataset.ts';
import { sum } from '../shared/numerics/stats.ts';
import { table } from './print.ts';

const CONTRIBUTIONS_SHOWN = 10;
const BAR_WIDTH = 16;

const signed = (value: number) => `${value < 0 ? '-' : '+'}${Math.abs(value).toFixed(3)}`;
const indented = (text: string) => text.replace(/^/gm, '  ');

function contributionsText({ contributions, score }: SectionExplanation, baseline: number): string {
  const largest = Math.abs(contributions[0]?.contribution ?? 0) || 1;
  const bar = (value: number) => (value < 0 ? '-' : '+').repeat(Math.round((BAR_WIDTH * Math.abs(value)) / largest));
  const decimals = (value: number | null | undefined) => value?.toFixed(3);
  const rest = contributions.slice(CONTRIBUTIONS_SHOWN).map(({ contribution }) => contribution);
  const rows = [
    ['A typical evaluation', '', '', decimals(baseline), ''],
    ...contributions
      .slice(0, CONTRIBUTIONS_SHOWN)
      .map(({ indicator, value, typical, contribution }) => [
        indicator,
        decimals(value) ?? 'missing',
        decimals(typical),
        signed(contribution),
        bar(contribution),
      ]),
    ...(rest.length > 0 ? [[counted(rest.length, 'other indicator'), '', '', signed(sum(rest)), '']] : []),
    ['Score', '', '', decimals(score), ''],
  ];
  const headers = ['', 'value', 'typical', 'points', ''];
  const width = Math.max(...rows.flatMap((row) => row.slice(1, 4).map((cell) => cell?.length ?? 0)), 'typical'.length);
  const aligned = (row: (string | undefined)[]) =>
    row.map((cell = '', j) => (j >= 1 && j <= 3 ? cell.padStart(width) : cell));
  return table(aligned(headers), rows.map(aligned));
}

function sectionText(own: SectionExplanation, { baseline, changes, method }: Explanation): string {
  const { section, score, low, high, grade, status, percentile, whatIf } = own;
  const name = section ? `Section ${section}` : 'Result';
  if (score === null) return `${name}: no score (${status})`;
  const places = [
    percentile.department !== null && `${percentile.department} in the department`,
    percentile.institution !== null && `${percentile.institution} overall`,
  ].filter(Boolean);
  const settings = changes.map(({ indicator, value }) => `${indicator} = ${value}`).join(' and ');
  const lines = [
    places.length > 0 && `Percentile: ${places.join(', ')}\n`,
    contributionsText(own, baseline),
    whatIf && `\nWith ${settings}: ${whatIf.score} (${signed(whatIf.change)}), ${whatIf.grade}`,
  ];
  const heading = `${name}: ${score}, ${grade} (${method === 'fce' ? 'range' : '90% interval'} ${low} to ${high})`;
  return `${heading}\n${indented(lines.filter(Boolean).join('\n')).replace(/ +$/gm, '')}`;
}

export function explanationText(explanation: Explanation): string {
  const { teacher, term, method, scale, grades, sections, trend } = explanation;
  const ends = grades ? `1 (${grades[0]}) to ${grades.length} (${grades.at(-1)})` : `${scale.min} to ${scale.max}`;
  const history = table(
    ['term', 'sections', 'score', 'low', 'high', 'method'],
    trend.map((point) => [point.term, point.sections, point.score, point.low, point.high, point.method]),
  );
  return [
    `${teacher}${term === UNDATED ? '' : ` in ${term}`}, scored by ${method} on a scale of ${ends}`,
    ...sections.map((section) => sectionText(section, explanation)),
    trend.some((point) => point.term !== term) && `Trend\n${indented(history)}`,
    'The points describe the model: they are associations, not causes.',
  ]
    .filter(Boolean)
    .join('\n\n');
}
