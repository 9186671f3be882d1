import { stringify } from 'yaml';
import { groupBy } from '../../domain/common/collections.ts';
import { type Dataset, type InputFile, UNDATED } from '../../domain/dataset.ts';
import { DEFAULT_PROGRAMME } from '../../domain/programme/programme.ts';
import type { Columns } from '../../domain/programme/reading.ts';
import { type Scale, scaleText } from '../../domain/scale.ts';
import { openFile } from '../files/open.ts';
import { intakeSettings } from '../programme/settings.ts';
import { readOpenedFile } from '../read/read-drop.ts';
import { PERSONAL } from '../vocabulary/usual-headers.ts';
import { guessColumns } from './guess-columns.ts';

const NAMED_ROLES = ['teacher', 'section', 'course', 'department', 'responses', 'enrolled', 'expert'];

/** On one line, and in quotes wherever YAML could take it for something else. */
function scalar(text: string): string {
  return /^[\p{L}\p{N}_]+( [\p{L}\p{N}_]+)*$/u.test(text)
    ? stringify(text, { lineWidth: 0 }).trim()
    : JSON.stringify(text);
}

const flow = (texts: readonly string[]) => `[${texts.map(scalar).join(', ')}]`;
const ends = ({ min, max }: Scale) => `[${min}, ${max}]`;

function columnLines({ columns, indicators }: Dataset): string[] {
  const named = (test: (role: string, reason?: string) => boolean) =>
    columns.filter(({ role, reason }) => test(role, reason));
  const ratings = named((role) => role === 'rating').map(({ column }) => column);
  const personal = named((_, reason) => reason === PERSONAL).map(({ column }) => column);
  const [term, year] = [named((role) => role === 'term'), named((role) => role === 'year')];
  const unused = named((role) => role === 'ignored');
  const used = new Set(indicators.map(({ name }) => name));
  return [
    'columns:',
    ...[...named((role) => NAMED_ROLES.includes(role)), ...(year.length > 0 ? [] : term)].map(
      ({ column, role }) => `  ${role}: ${scalar(column)}`,
    ),
    '  # The overall judgement to learn. Without one, the indicators are weighed by fuzzy comprehensive evaluation.',
    [`  # rating: overall`, `  rating: ${scalar(ratings[0] ?? '')}`][ratings.length] ?? `  ratings: ${flow(ratings)}`,
    '  # Attributes to check the scores against for fairness. They never feed a model.',
    `  # audit: ${flow(personal.length > 0 ? personal : ['gender'])}`,
    '  # Only these feed a model. Remove those that say nothing about the teacher.',
    '  indicators:',
    ...named((role) => role === 'indicator').flatMap(({ column }) =>
      used.has(column) ? [`    - ${scalar(column)}`] : [],
    ),
    ...(unused.length > 0 ? ['    # Left out:'] : []),
    ...unused.map(({ column, reason }) => `    # - ${scalar(column)}  # ${reason}`),
  ];
}

/** Declares a scale only where every value of the file is on it. */
function scaleLines({ indicators, evaluations, rating }: Dataset): string[] {
  const holds = (scale: Scale, value: unknown) =>
    typeof value !== 'number' || (value >= scale.min && value <= scale.max);
  const scaled = indicators.flatMap(({ name, scale }, j) =>
    scale && evaluations.every(({ values }) => holds(scale, values[j])) ? [{ name, scale }] : [],
  );
  const [common = [], ...others] = [...groupBy(scaled, ({ scale }) => scaleText(scale)).values()].sort(
    (a, b) => b.length - a.length,
  );
  const ratingScale = rating?.kind === 'number' ? rating.scale : undefined;
  const isSure =
    scaled.length === indicators.length &&
    evaluations.every(
      (one) => !ratingScale || [one.rating, ...(one.panel ?? [])].every((value) => holds(ratingScale, value)),
    );
  const lines = [`scale: ${ends(common[0]?.scale ?? { min: 1, max: 5 })}`];
  if (isSure && others.length > 0)
    lines.push('scales:', ...others.flat().map(({ name, scale }) => `  ${scalar(name)}: ${ends(scale)}`));
  if (ratingScale && !lines[0].endsWith(ends(ratingScale))) lines.push(`ratingScale: ${ends(ratingScale)}`);
  return isSure
    ? ['# Guessed from the values: check it. A value outside its scale is an error.', ...lines]
    : [
        '# The indicators share no scale. If they should, declare it: a value outside it is then an error.',
        ...lines.map((line) => `# ${line}`),
      ];
}

function textOf(name: string, dataset: Dataset): string {
  const { rating } = dataset;
  const blocks = [
    ['# Drafted by "lectern init". It runs as it is; docs/programme.md explains every key.', `name: ${scalar(name)}`],
    columnLines(dataset),
    scaleLines(dataset),
    rating?.kind === 'grade'
      ? ['# The grades that ratings may use, worst first: check the order.', `grades: ${flow(rating.grades)}`]
      : [
          '# Where each grade starts, in percent of the scale.',
          'bands:',
          ...DEFAULT_PROGRAMME.bands.map(({ grade, from }) => `  - { grade: ${grade}, from: ${from} }`),
        ],
    ['# An evaluation with fewer responses gets no score.', `minResponses: ${DEFAULT_PROGRAMME.minResponses}`],
    ['# Codes that mean "no answer".', '# notApplicable: [99]'],
    ['# Answer words of your own, worst first.', '# likert: [never, now and then, mostly, without fail]'],
  ];
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

/** A commented programme file that reads this file. `given` holds what the user has said about its columns. */
export async function draftProgramme(file: InputFile, name: string, given: Pick<Columns, 'teacher'>): Promise<string> {
  const opened = await openFile(file, intakeSettings(DEFAULT_PROGRAMME));
  const columns = guessColumns(opened, given);
  return textOf(name, readOpenedFile(opened, intakeSettings({ ...DEFAULT_PROGRAMME, columns }), UNDATED));
}
