import { counted } from '../../shared/domain/common/counts.ts';
import { type Problem, Rejection } from '../../shared/domain/common/rejection.ts';
import { type Dataset, UNDATED } from '../../shared/domain/dataset.ts';
import type { Programme } from '../../shared/domain/programme/programme.ts';
import { isIgnoredName } from '../../shared/intake/files/ignored.ts';
import { mergeDrops, type Replacement } from '../../shared/intake/join/merge.ts';
import { readDrop } from '../../shared/intake/read/read-drop.ts';
import { checkDataset, checkProgramme } from '../../shared/learning/search/checks.ts';
import { acceptedReceipt, rejectedReceipt } from '../../shared/views/text/receipt.ts';
import { loadProgramme, readInput } from '../files.ts';
import { print, printJson } from '../print.ts';

interface Options {
  config?: string;
  term?: string;
  json?: boolean;
}

type Outcome = { name: string; dataset: Dataset } | { name: string; problems: Problem[] };

function problemsOf(error: unknown): Problem[] {
  if (error instanceof Rejection) return error.problems;
  throw error;
}

async function read(path: string, programme: Programme, term: string): Promise<Outcome> {
  try {
    return { name: path, dataset: await readDrop({ ...readInput(path), name: path }, programme, term) };
  } catch (error) {
    return { name: path, problems: problemsOf(error) };
  }
}

/** Files that are sound one by one may still not go together, or not suit the programme. */
function together(outcomes: Outcome[], programme: Programme): { outcomes: Outcome[]; replaced: Replacement[] } {
  const drops = outcomes.filter((outcome) => 'dataset' in outcome);
  try {
    const { dataset, replaced } = mergeDrops(drops, programme);
    if (drops.length > 0) checkDataset(dataset, programme);
    return { outcomes, replaced };
  } catch (error) {
    const problems = problemsOf(error);
    return {
      outcomes: outcomes.map((outcome) => ('dataset' in outcome ? { name: outcome.name, problems } : outcome)),
      replaced: [],
    };
  }
}

function summaryOf(outcome: Outcome, replaced: Replacement[]) {
  const file = outcome.name;
  if ('problems' in outcome)
    return { file, status: 'rejected', problems: outcome.problems, receipt: rejectedReceipt(file, outcome.problems) };
  const { evaluations, reading: _, ...rest } = outcome.dataset;
  const withheld = evaluations.filter((evaluation) => evaluation.withheld).length;
  return {
    file,
    status: 'accepted',
    evaluations: evaluations.length,
    withheld,
    ...rest,
    receipt: acceptedReceipt(file, outcome.dataset, replaced),
  };
}

/** Reads files as a run would and prints their receipts. Later files count as newer. */
export async function check(paths: string[], { config, term = UNDATED, json }: Options): Promise<void> {
  const programme = await loadProgramme(config);
  checkProgramme(programme);
  const files = paths.filter((path) => path.endsWith('/') || !isIgnoredName(path));
  if (files.length === 0) throw new Rejection('Hidden and temporary files are not read, and no other file was named.');
  const singly: Outcome[] = [];
  for (const path of files) singly.push(await read(path, programme, term));
  const { outcomes, replaced } = together(singly, programme);
  const summaries = outcomes.map((outcome) => summaryOf(outcome, replaced));
  if (json) printJson(summaries);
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
