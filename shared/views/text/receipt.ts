import { counted, whole } from '../../domain/common/counts.ts';
import { some } from '../../domain/common/names.ts';
import { describeProblem, type Problem } from '../../domain/common/rejection.ts';
import { type Dataset, UNDATED } from '../../domain/dataset.ts';
import type { Person } from '../../domain/roster.ts';
import { scaleText } from '../../domain/scale.ts';
import { teacherKey } from '../../domain/teacher.ts';
import { teamMembers } from '../../domain/team.ts';
import { inTimeOrder } from '../../domain/term.ts';
import type { Unmatched } from '../../intake/join/match.ts';
import type { Replacement } from '../../intake/join/sources.ts';
import { uniteNotes } from '../../intake/join/withhold.ts';

const NAMES_SHOWN = 40;
const UNMATCHED_SHOWN = 500;

type Changes = Record<'added' | 'changed' | 'withdrawn', number>;

/** What became of a file among the other files of its terms. */
export interface JoinOutcome {
  changes?: Changes;
  unmatched?: readonly Unmatched[];
  /** The joined terms' notes, which take the place of what the file alone would suggest. */
  notes?: readonly string[];
}

/** A receipt may be read in a terminal, so control characters from the file are replaced. */
function textOf(lines: string[]): string {
  return lines.map((line) => `${line.replace(/\p{Cc}/gu, ' ')}\n`).join('');
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line}`)] : [];
}

function ratingLines({ rating, evaluations, agreement }: Dataset): string[] {
  if (!rating) return ['Nobody is rated.'];
  const rated = evaluations.filter((evaluation) => evaluation.rating !== null).length;
  const scale =
    rating.kind === 'number' ? `on a scale of ${scaleText(rating.scale)}` : `as ${rating.grades.join(', ')}`;
  const lines = [`${counted(rated, 'evaluation')} rated, ${scale}.`];
  if (!agreement) return lines;
  const { kappa, raters, evaluations: count } = agreement;
  return [
    ...lines,
    `Agreement of up to ${raters} experts on ${counted(count, 'evaluation')}: kappa ${kappa.toFixed(2)}.`,
  ];
}

function evaluationLines(dataset: Dataset): string[] {
  const { evaluations, comments = [] } = dataset;
  const teams = evaluations.map(({ teacher }) => teamMembers(teacher));
  const teachers = new Set(teams.flat().map(teacherKey)).size;
  const shared = teams.filter(({ length }) => length > 1).length;
  const terms = inTimeOrder(
    evaluations.map(({ term }) => term),
    {},
  );
  const responses = evaluations.reduce((total, evaluation) => total + (evaluation.responses ?? 0), 0);
  return [
    `${counted(evaluations.length, 'evaluation')} of ${counted(teachers, 'teacher')}${responses > 0 ? `, from ${counted(responses, 'response')}` : ''}.`,
    `${terms.length === 1 ? 'Term' : counted(terms.length, 'term')}: ${some(terms, NAMES_SHOWN)}.`,
    ...ratingLines(dataset),
    ...(shared > 0 ? [`Team-taught, and credited to each teacher: ${counted(shared, 'evaluation')}.`] : []),
    ...(comments.length > 0 ? [`${counted(comments.length, 'comment')} kept for the office to review.`] : []),
  ];
}

function rosterLines(people: readonly Person[], term = UNDATED): string[] {
  const count = (test: (person: Person) => unknown) => people.filter(test).length;
  return [
    `A roster of ${counted(people.length, 'teacher')}: ${whole(count(({ email }) => email))} with an email, and ${counted(
      count(({ chairs }) => chairs.length),
      'chair',
    )}.`,
    term === UNDATED ? 'It holds for all terms.' : `It holds from ${term} on.`,
  ];
}

function changeLines(name: string, replaced: readonly Replacement[], changes?: Changes): string[] {
  const totals = [...Map.groupBy(replaced, ({ file, by }) => `${file}\n${by}`).values()].map((same) => ({
    ...same[0],
    evaluations: same.reduce((total, { evaluations }) => total + evaluations, 0),
  }));
  const lines = totals.flatMap(({ file, by, evaluations }) => {
    if (by === name) return [`This file replaces ${counted(evaluations, 'evaluation')} of ${file}.`];
    return file === name ? [`The newer ${by} replaces ${counted(evaluations, 'evaluation')} of this file.`] : [];
  });
  if (!changes) return lines;
  const { added, changed, withdrawn } = changes;
  return [`${whole(added)} added, ${whole(changed)} changed, ${whole(withdrawn)} withdrawn.`, ...lines];
}

/** Ids are quoted, which lets an erasure tell a short one from a count. */
function unmatchedLines(unmatched: readonly Unmatched[]): string[] {
  return unmatched.flatMap(({ term, in: files, notIn, who, isUsual }) => {
    const heading = `${term === UNDATED ? 'In' : `${term}: in`} ${some(files)}, but not in ${some(notIn)} (${whole(who.length)})`;
    if (isUsual && who.length > NAMES_SHOWN) return heading;
    const listed = who
      .slice(0, UNMATCHED_SHOWN)
      .map(
        ({ teacher, section, near }) =>
          `  "${teacher}"${section && `, section ${section}`}${near ? ` (perhaps "${near}")` : ''}`,
      );
    return [
      heading,
      ...listed,
      ...(who.length > listed.length ? [`  and ${whole(who.length - listed.length)} more`] : []),
    ];
  });
}

/** What was read from a file. It names only the teachers who did not match. Of `replaced`, it shows what concerns this file. */
export function acceptedReceipt(
  name: string,
  dataset: Dataset,
  replaced: readonly Replacement[],
  { changes, unmatched = [], notes }: JoinOutcome = {},
): string {
  const { people, columns, reading } = dataset;
  const roles = Map.groupBy(columns, ({ role, reason }) => (reason ? `${role} (${reason})` : role));
  return textOf([
    `Accepted: ${name}`,
    ...(people ? rosterLines(people, reading?.term) : evaluationLines(dataset)),
    ...changeLines(name, replaced, changes),
    ...section(
      'Columns',
      [...roles].map(
        ([role, all]) =>
          `${role}: ${some(
            all.map(({ column }) => column),
            NAMES_SHOWN,
          )}`,
      ),
    ),
    ...section('Notes', notes ? uniteNotes([...(reading?.notes ?? []), ...notes]) : dataset.notes),
    ...section('Unmatched', unmatchedLines(unmatched)),
  ]);
}

export function rejectedReceipt(name: string, problems: readonly Problem[]): string {
  const lines = problems.map((problem) =>
    describeProblem(problem.file === name ? { ...problem, file: undefined } : problem),
  );
  return textOf([
    `Rejected: ${name}`,
    'Nothing in it was used, and no score has changed.',
    ...section(counted(lines.length, 'problem'), lines),
  ]);
}
