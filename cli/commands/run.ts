import { basename, dirname, resolve } from 'node:path';
import { checkSubmission, sendFiles } from '../../shared/app/operations/send-files.ts';
import { Rejection } from '../../shared/domain/common/rejection.ts';
import { DEFAULT_PROGRAMME } from '../../shared/domain/programme/programme.ts';
import type { SearchSettings } from '../../shared/domain/programme/scoring.ts';
import type { RunOptions } from '../../shared/domain/run/run.ts';
import { isIgnoredName } from '../../shared/intake/files/ignored.ts';
import { type StateOptions, withDeployment } from '../deployment.ts';
import { loadProgramme, makeFolder, readInput } from '../files.ts';
import { printOutcome, runAndDownload } from '../run-and-download.ts';

const RESULTS = ['scores.csv', 'run.json', 'report.html'];

interface Options extends StateOptions {
  config?: string;
  term?: string;
  out: string;
  models?: string[];
  search?: SearchSettings['effort'];
  seed?: number;
}

/** A drop is named after its file, and after its folder too where two files have one name. */
function dropsFrom(given: string[], out: string) {
  const paths = [...new Map(given.map((path) => [resolve(path), path])).values()];
  const wanted = paths.filter((path) => !isIgnoredName(basename(resolve(path))));
  if (wanted.length === 0) throw new Rejection(`${given[0]} is a hidden or temporary file.`);
  const inTheWay = wanted.find((path) => RESULTS.some((name) => resolve(out, name) === resolve(path)));
  if (inTheWay) throw new Rejection(`The results would overwrite ${inTheWay}. Give another --out.`);
  return wanted.map((path) => {
    const { name, bytes } = readInput(path);
    const isShared = wanted.some((other) => other !== path && basename(other) === name);
    return { name: isShared ? `${basename(dirname(resolve(path)))}/${name}` : name, bytes };
  });
}

function optionsForRun({ models, search: effort, seed }: Options): RunOptions | undefined {
  const given = Object.entries({ models, effort, seed }).filter(([, value]) => value !== undefined);
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

export async function run(files: string[], options: Options): Promise<void> {
  const drops = dropsFrom(files, options.out);
  const config = options.config === undefined ? undefined : await loadProgramme(options.config);
  const programme = options.programme ?? config?.name ?? DEFAULT_PROGRAMME.name;
  const submission = { programme, files: drops, term: options.term, config, options: optionsForRun(options) };
  checkSubmission(submission);
  makeFolder(options.out);
  const outcome = await withDeployment({ ...options, create: true }, async (deployment) =>
    runAndDownload(deployment, await sendFiles(deployment, submission), options.out),
  );
  printOutcome(outcome, options.json);
}
