import type { Explanation, SectionExplanation } from '../shared/analysis/feedback/explanation.ts';
import { unique } from '../shared/domain/common/collections.ts';
import { counted } from '../shared/domain/common/counts.ts';
import { UNDATED } from '../shared/domain/dataset.ts';
import { sum } from '../shared/numerics/stats.ts';
import { breakText, evidenceText } from '../shared/views/sheet/words.ts';
import { table } from './print.ts';

const CONTRIBUTIONS_SHOWN = 10;
const BAR_WIDTH = 16;

const signed = (value: number) => `${value < 0 ? '-' : '+'}${Math.abs(value).toFixed(3)}`;
const indented = (text: string) => text.replace(/^/gm, '  ');

function contributionsText({ contributions, explained, method }: SectionExplanation, baseline: number | null): string {
  const largest = Math.abs(contributions[0].contribution) || 1;
  const bar = (value: number) => (value < 0 ? '-' : '+').repeat(Math.round((BAR_WIDTH * Math.abs(value)) / largest));
  const decimals = (value: number | null) => value?.toFixed(3);
  const rest = contributions.slice(CONTRIBUTIONS_SHOWN).map(({ contribution }) => contribution);
  const rows = [
    ['A typical evaluation', '', '', decimals(baseline), ''],
    ...contributions
      .slice(0, CONTRIBUTIONS_SHOWN)
      .map(({ label, value, typical, contribution }) => [
        label,
        decimals(value) ?? 'missing',
        decimals(typical),
        signed(contribution),
        bar(contribution),
      ]),
    ...(rest.length > 0 ? [[counted(rest.length, 'other indicator'), '', '', signed(sum(rest)), '']] : []),
    [method === 'observed' ? 'What these suggest' : 'Score', '', '', decimals(explained), ''],
  ];
  const headers = ['', 'value', 'typical', 'points', ''];
  const width = Math.max(...rows.flatMap((row) => row.slice(1, 4).map((cell) => cell?.length ?? 0)), 'typical'.length);
  const aligned = (row: (string | undefined)[]) =>
    row.map((cell = '', j) => (j >= 1 && j <= 3 ? cell.padStart(width) : cell));
  return table(aligned(headers), rows.map(aligned));
}

function whatIfText({ whatIf, method }: SectionExplanation, { changes }: Explanation): string | null {
  if (!whatIf) return null;
  const settings = changes.map(({ indicator, value }) => `${indicator} = ${value}`).join(' and ');
  const outcome = [whatIf.change !== null && `${whatIf.score} (${signed(whatIf.change)})`, whatIf.grade];
  return `With ${settings}${method === 'observed' ? ', the indicators would suggest' : ':'} ${outcome.filter(Boolean).join(', ')}`;
}

function sectionText(own: SectionExplanation, explanation: Explanation): string {
  const { section, score, low, high, grade, status, method, caution, reply, contributions } = own;
  const remarks = [
    status === 'scored' && method === 'observed' && 'This is the students’ own overall rating. No model changes it.',
    caution && `Caution: ${caution}`,
    reply && `The teacher’s reply: ${reply}`,
  ];
  const parts = [
    remarks.filter(Boolean).join('\n'),
    contributions.length > 0 && contributionsText(own, explanation.baseline),
    whatIfText(own, explanation),
  ];
  const interval = low === null ? '' : ` (${method === 'fce' ? 'range' : '90% interval'} ${low} to ${high})`;
  const result =
    status === 'scored' ? [score, grade].filter((part) => part !== null).join(', ') + interval : `no score (${status})`;
  const body = indented(parts.filter(Boolean).join('\n\n')).replace(/ +$/gm, '');
  return `${section ? `Section ${section}` : 'Result'}: ${result}${body && `\n${body}`}`;
}

function standingText({ standing: row }: Explanation): string | null {
  if (!row) return null;
  const { standing, low, high, expected, comparison, change } = row;
  const lines = [
    `From ${evidenceText(row)}.`,
    comparison &&
      `${comparison === 'in line' ? 'In line with' : `Clearly ${comparison}`} the ${expected} that is expected in similar classes.`,
    change &&
      (change === 'steady'
        ? 'No clear change from earlier terms.'
        : `This term is clearly ${change} than earlier ones.`),
  ];
  return `Standing: ${standing}${low === null ? '' : ` (90% interval ${low} to ${high})`}\n${indented(lines.filter(Boolean).join('\n'))}`;
}

function trendText({ trend, ordered }: Explanation): string | null {
  if (trend.length < 2) return null;
  const terms = table(
    ['term', 'sections', 'score', 'low', 'high', 'standing', 'method'],
    trend.map(({ term, sections, score, low, high, standing, method }) => [
      term,
      sections,
      score,
      low,
      high,
      standing?.standing,
      method || 'no score',
    ]),
  );
  if (!ordered) return `All terms, whose order is not known\n${indented(terms)}`;
  const breaks = trend.flatMap((point) => (point.break ? `${point.term}: ${breakText(point.break)}` : []));
  return `Trend\n${indented([terms, ...breaks].join('\n'))}`;
}

function headingOf({ teacher, term, scale, grades, categories, sections }: Explanation): string {
  const ends = grades ? `1 (${grades[0]}) to ${grades.length} (${grades.at(-1)})` : `${scale.min} to ${scale.max}`;
  const methods = unique(sections.map(({ method }) => (method === 'observed' ? 'the students' : method))).join(' and ');
  const how = categories ? `put in a category by ${methods}` : `scored by ${methods} on a scale of ${ends}`;
  return `${teacher}${term === UNDATED ? '' : ` in ${term}`}, ${how}`;
}

export function explanationText(explanation: Explanation): string {
  const { sections } = explanation;
  return [
    headingOf(explanation),
    ...sections.map((section) => sectionText(section, explanation)),
    standingText(explanation),
    trendText(explanation),
    sections.some(({ contributions }) => contributions.length > 0) &&
      'The points describe the model: they are associations, not causes.',
  ]
    .filter(Boolean)
    .join('\n\n');
}
