import { counted } from '../../shared/domain/common/counts.ts';
import { type Problem, Rejection } from '../../shared/domain/common/rejection.ts';
import { type Dataset, UNDATED } from '../../shared/domain/dataset.ts';
import type { Programme } from '../../shared/domain/programme/programme.ts';
import { nameForTeacher } from '../../shared/intake/files/file-name.ts';
import { isIgnoredName } from '../../shared/intake/files/ignored.ts';
import { mergeDrops } from '../../shared/intake/join/merge.ts';
import { readDrop } from '../../shared/intake/read/read-drop.ts';
import { checkDataset, checkProgramme } from '../../shared/learning/search/checks.ts';
import { acceptedReceipt, rejectedReceipt } from '../../shared/views/text/receipt.ts';
import { loadProgramme, readInput } from '../files.ts';
import { print, printJson } from '../print.ts';

interface Options {
  config?: string;
  term?: string;
  teacher?: string;
  json?: boolean;
}

type Outcome = { name: string; dataset: Dataset } | { name: string; problems: Problem[] };

type Merged = ReturnType<typeof mergeDrops>;

function problemsOf(error: unknown): Problem[] {
  if (error instanceof Rejection) return error.problems;
  throw error;
}

async function read(path: string, programme: Programme, { term = UNDATED, teacher }: Options): Promise<Outcome> {
  try {
    return {
      name: path,
      dataset: await readDrop({ ...readInput(path), name: nameForTeacher(path, teacher) }, programme, term),
    };
  } catch (error) {
    return { name: path, problems: problemsOf(error) };
  }
}

/** Files that are sound one by one may still not go together, or not suit the programme. */
function together(outcomes: Outcome[], programme: Programme): { outcomes: Outcome[]; merged?: Merged } {
  const drops = outcomes.filter((outcome) => 'dataset' in outcome);
  try {
    const merged = mergeDrops(drops, programme);
    if (merged.dataset.evaluations.length > 0) checkDataset(merged.dataset, programme);
    return { outcomes, merged };
  } catch (error) {
    const problems = problemsOf(error);
    return {
      outcomes: outcomes.map((outcome) => ('dataset' in outcome ? { name: outcome.name, problems } : outcome)),
    };
  }
}

function summaryOf(outcome: Outcome, merged?: Merged) {
  const file = outcome.name;
  if ('problems' in outcome)
    return { file, status: 'rejected', problems: outcome.problems, receipt: rejectedReceipt(file, outcome.problems) };
  const { evaluations, people, comments, reading, answerCorrelations: _, ...rest } = outcome.dataset;
  const withheld = evaluations.filter((evaluation) => evaluation.withheld).length;
  return {
    file,
    status: 'accepted',
    evaluations: evaluations.length,
    withheld,
    kind: reading?.kind,
    people: people?.length,
    comments: comments?.length,
    ...rest,
    receipt: acceptedReceipt(file, outcome.dataset, merged?.replaced ?? [], merged),
  };
}

/** Reads files as a run would and prints their receipts. Later files count as newer. */
export async function check(paths: string[], options: Options): Promise<void> {
  const programme = await loadProgramme(options.config);
  checkProgramme(programme);
  const files = paths.filter((path) => path.endsWith('/') || !isIgnoredName(path));
  if (files.length === 0) throw new Rejection('Hidden and temporary files are not read, and no other file was named.');
  const singly: Outcome[] = [];
  for (const path of files) singly.push(await read(path, programme, options));
  const { outcomes, merged } = together(singly, programme);
  const summaries = outcomes.map((outcome) => summaryOf(outcome, merged));
  if (options.json) printJson(summaries);
  else
    print(
      summaries
        .map(({ receipt }) => receipt)
        .join('\n')
        .trimEnd(),
    );
  const rejected = outcomes.filter((outcome) => 'problems' in outcome).length;
  if (rejected > 0) throw new Rejection(`${counted(rejected, 'file')} of ${files.length} would be rejected.`);
}
