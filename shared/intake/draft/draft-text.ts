/** Writes a draft as a commented programme file. */
import { stringify } from 'yaml';
import type { Dataset } from '../../domain/dataset.ts';
import { DEFAULT_READING } from '../../domain/programme/reading.ts';
import { type Scale, scaleText } from '../../domain/scale.ts';
import type { FileColumns } from '../columns/read-columns.ts';
import type { Roles } from '../columns/roles.ts';
import type { Draft } from './draft.ts';
import { suggestionsFor } from './suggestions.ts';

const NAMED_ROLES = [
  'teacher',
  'course',
  'section',
  'term',
  'department',
  'crossList',
  'responses',
  'enrolled',
  'expert',
  'question',
  'value',
  'name',
  'email',
  'chair',
] as const;
/** On one line, and in quotes wherever YAML could take it for something else. */
function scalar(text: string): string {
  return /^[\p{L}\p{N}_]+( [\p{L}\p{N}_]+)*$/u.test(text)
    ? stringify(text, { lineWidth: 0 }).trim()
    : JSON.stringify(text);
}

const flow = (texts: readonly string[]) => `[${texts.map(scalar).join(', ')}]`;
const ends = ({ min, max }: Scale) => `[${min}, ${max}]`;

function roleLines({ keys }: Draft, columns?: FileColumns): string[] {
  const shown = columns?.roles.shown ?? [];
  return NAMED_ROLES.flatMap((role) => {
    const found = shown.filter((one) => one.role === role).map(({ column }) => column);
    // A term in two columns is found again by its usual headers, and a teacher in the headers has no column.
    const isImplied = (role === 'term' && columns?.roles.year) || (role === 'teacher' && keys.headerPattern);
    const names = [keys.columns[role] ?? (isImplied ? [] : found)].flat();
    if (names.length === 0) return role === 'teacher' && !keys.headerPattern ? ['  # teacher: '] : [];
    return [`  ${role}: ${names.length > 1 ? flow(names) : scalar(names[0])}`];
  });
}

function ratingLine({ rating, ratings }: Roles, suggested: string | undefined): string {
  if (rating) return `  rating: ${scalar(rating.name)}`;
  if (ratings.length > 0) return `  ratings: ${flow(ratings.map(({ name }) => name))}`;
  return suggested ? `  # rating: ${scalar(suggested)}  # and take it off the indicators` : '  # rating: overall';
}

function commentLines({ comments }: Roles, suggested: string[]): string[] {
  if (comments.length + suggested.length === 0) return [];
  return [
    '  # Free text to keep, for the office to review. Without this key, none leaves the file.',
    comments.length > 0 ? `  comments: ${flow(comments.map(({ name }) => name))}` : `  # comments: ${flow(suggested)}`,
  ];
}

function indicatorLines({ keys, leftOut }: Draft, columns: FileColumns): string[] {
  const { shown, indicators } = columns.roles;
  const unused = shown.filter(({ reason }) => reason);
  const suggested = suggestionsFor(columns);
  return [
    "  # The overall judgement, by a panel or by the students. Without one, the score is the indicators' mean.",
    ratingLine(columns.roles, suggested.rating),
    '  # Attributes to check the scores against for fairness. They never feed a model.',
    keys.columns.audit
      ? `  audit: ${flow(keys.columns.audit)}`
      : `  # audit: ${flow(suggested.audit.length > 0 ? suggested.audit : ['gender'])}`,
    ...commentLines(columns.roles, suggested.comments),
    '  # Only these count towards a score. Remove those that say nothing about the teacher.',
    '  indicators:',
    ...indicators.map(({ name }) => `    - ${scalar(name)}`),
    ...(unused.length > 0 ? ['    # Left out:'] : []),
    ...unused.map(({ column, reason }) => `    # - ${scalar(column)}  # ${leftOut.get(column) ?? reason}`),
  ];
}

/** The keys that the file needs to be read, each under the reason for it. */
function readingBlocks({ keys }: Draft): string[][] {
  const { encoding, header, fileName, headerPattern, skip, repeatedRows, ignoreCase, notApplicable } = keys;
  const blocks = [
    encoding && ['# Guessed from the bytes: check it.', `encoding: ${encoding}`],
    header && ['# The names of the columns, in order, since the file has no header row.', `header: ${flow(header)}`],
    fileName && [
      "# What a file's name says: check it. It may hold {teacher}, {course}, {section}, {department}, {year} and {term}.",
      `fileName: ${scalar(fileName)}`,
    ],
    headerPattern && [
      '# The headers name a question and a teacher: check that they do.',
      `headerPattern: ${scalar(headerPattern)}`,
    ],
    skip && [
      '# These rows would stop the file. Each is listed on the receipt.',
      'skip:',
      ...(skip.withoutTeacher ? ['  withoutTeacher: true'] : []),
      ...(skip.where
        ? ['  where:', ...skip.where.map(({ column, texts }) => `    ${scalar(column)}: ${flow(texts)}`)]
        : []),
      ...(skip.rows
        ? [
            '  # Their cells do not line up with the header. Remove this before another file of this name is sent.',
            '  rows:',
            ...skip.rows.map(({ file, numbers }) => `    ${scalar(file)}: [${numbers.join(', ')}]`),
          ]
        : []),
    ],
    repeatedRows && [
      repeatedRows === 'pool'
        ? '# Some rows repeat an evaluation, and no column tells them apart. They are pooled by their responses.'
        : '# Each row is one student, although the answers have decimals.',
      `repeatedRows: ${repeatedRows}`,
    ],
    ignoreCase && [
      '# Some ids differ only in letter case, and are taken for the same. If they are different people, give each an id.',
      'ignoreCase: true',
    ],
    notApplicable
      ? [
          '# These stand among the answers but are none, and count as "no answer": check them.',
          `notApplicable: ${flow(notApplicable)}`,
        ]
      : ['# Codes that mean "no answer".', '# notApplicable: [99]'],
  ];
  return blocks.filter((block) => Array.isArray(block));
}

/** Declares a scale only where every value of the file is on it. */
function scaleLines({ indicators, evaluations, rating }: Dataset): string[] {
  const holds = (scale: Scale, value: unknown) =>
    typeof value !== 'number' || (value >= scale.min && value <= scale.max);
  const scaled = indicators.flatMap(({ name, scale }, j) =>
    scale && evaluations.every(({ values }) => holds(scale, values[j])) ? [{ name, scale }] : [],
  );
  const [common = [], ...others] = [...Map.groupBy(scaled, ({ scale }) => scaleText(scale)).values()].sort(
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

/** `columns` and `dataset` are as far as the file could be read under the draft. */
export function draftText(name: string, draft: Draft, columns?: FileColumns, dataset?: Dataset): string {
  const rating = dataset?.rating;
  const blocks = [
    draft.unsettled.length > 0
      ? [
          '# Drafted by "lectern init"; docs/programme.md explains every key. Settle this before it is run:',
          ...draft.unsettled.map((line) => `#   - ${line}`),
        ]
      : ['# Drafted by "lectern init". It runs as it is; docs/programme.md explains every key.'],
    [`name: ${scalar(name)}`],
    ['columns:', ...roleLines(draft, columns), ...(columns ? indicatorLines(draft, columns) : [])],
    dataset && dataset.indicators.length > 0 ? scaleLines(dataset) : [],
    ...readingBlocks(draft),
    rating?.kind === 'grade'
      ? rating.unordered
        ? [
            '# These grades are in no known order, and count as categories. If they have one, list them worst first.',
            `# grades: ${flow(rating.grades)}`,
          ]
        : ['# The grades that ratings may use, worst first: check the order.', `grades: ${flow(rating.grades)}`]
      : [
          '# Scores get grades only if you declare bands: five from fail to excellent as here, or a list of your own.',
          '# bands: papers',
        ],
    ['# An evaluation with fewer responses gets no score.', `minResponses: ${DEFAULT_READING.minResponses}`],
    ['# Answer words of your own, worst first.', '# likert: [never, now and then, mostly, without fail]'],
  ];
  return `${blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
}
