import { groupBy } from '../../domain/common/collections.ts';
import { counted } from '../../domain/common/counts.ts';
import { some } from '../../domain/common/names.ts';
import { describeProblem, type Problem } from '../../domain/common/rejection.ts';
import type { Dataset } from '../../domain/dataset.ts';
import { scaleText } from '../../domain/scale.ts';
import { inTimeOrder } from '../../domain/term.ts';
import type { Replacement } from '../../intake/join/merge.ts';

const NAMES_SHOWN = 40;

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

/** What was read from a file. It names no teacher. Of `replaced`, it shows what concerns this file. */
export function acceptedReceipt(name: string, dataset: Dataset, replaced: readonly Replacement[]): string {
  const { evaluations, columns, notes } = dataset;
  const teachers = new Set(evaluations.map(({ teacher }) => teacher)).size;
  const terms = inTimeOrder(
    evaluations.map(({ term }) => term),
    {},
  );
  const responses = evaluations.reduce((total, evaluation) => total + (evaluation.responses ?? 0), 0);
  const roles = groupBy(columns, ({ role, reason }) => (reason ? `${role} (${reason})` : role));
  return textOf([
    `Accepted: ${name}`,
    `${counted(evaluations.length, 'evaluation')} of ${counted(teachers, 'teacher')}${responses > 0 ? `, from ${counted(responses, 'response')}` : ''}.`,
    `${terms.length === 1 ? 'Term' : counted(terms.length, 'term')}: ${some(terms, NAMES_SHOWN)}.`,
    ...ratingLines(dataset),
    ...replaced.flatMap(({ file, by, evaluations: count }) => {
      if (by === name) return [`This file replaces ${counted(count, 'evaluation')} of ${file}.`];
      return file === name ? [`The newer ${by} replaces ${counted(count, 'evaluation')} of this file.`] : [];
    }),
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
    ...section('Notes', notes),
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
