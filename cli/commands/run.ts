import { basename, dirname, resolve } from 'node:path';
import { checkSubmission, type FileToSend, sendFiles } from '../../shared/app/operations/send-files.ts';
import { openProgramme } from '../../shared/app/queries/programmes.ts';
import { Rejection } from '../../shared/domain/common/rejection.ts';
import { DEFAULT_PROGRAMME } from '../../shared/domain/programme/programme.ts';
import type { SearchSettings } from '../../shared/domain/programme/scoring.ts';
import type { RunOptions } from '../../shared/domain/run/run.ts';
import { nameForTeacher } from '../../shared/intake/files/file-name.ts';
import { isIgnoredName } from '../../shared/intake/files/ignored.ts';
import { listProgrammeStates } from '../../shared/store/programme-state.ts';
import type { Store } from '../../shared/store/store.ts';
import { withDeployment } from '../deployment.ts';
import { loadProgramme, makeFolder, readInput } from '../files.ts';
import { printOutcome, runAndDownload } from '../run-and-download.ts';
import { type DecisionOptions, storeOf } from '../session.ts';

const RESULTS = ['scores.csv', 'teachers.csv', 'changes.csv', 'run.json', 'report.html'];

interface Options extends DecisionOptions {
  config?: string;
  term?: string;
  teacher?: string;
  out: string;
  models?: string[];
  search?: SearchSettings['effort'];
  seed?: number;
  replace?: boolean;
  retrain?: boolean;
}

/** A drop is named after its file, and after its folder too where two files of one command have one name. */
function filesFrom(given: string[], { out, teacher, retrain, config }: Options): FileToSend[] {
  if (given.length === 0 && !retrain && config === undefined) {
    throw new Rejection('Name the files to send, or score a term again with --term and --retrain or --config.');
  }
  const paths = [...new Map(given.map((path) => [resolve(path), path])).values()];
  const wanted = paths.filter((path) => !isIgnoredName(basename(resolve(path))));
  if (wanted.length === 0 && given.length > 0) throw new Rejection(`${given[0]} is a hidden or temporary file.`);
  const inTheWay = wanted.find((path) => RESULTS.some((name) => resolve(out, name) === resolve(path)));
  if (inTheWay) throw new Rejection(`The results would overwrite ${inTheWay}. Give another --out.`);
  return wanted.map((path) => {
    const { name, bytes } = readInput(path);
    const folder = dirname(resolve(path));
    const isShared = wanted.some((other) => other !== path && basename(other) === name);
    const drop = nameForTeacher(isShared ? `${basename(folder)}/${name}` : name, teacher);
    return { name: drop, bytes, from: nameForTeacher(folder, teacher) };
  });
}

function optionsForRun({ models, search: effort, seed }: Options): RunOptions | undefined {
  const given = Object.entries({ models, effort, seed }).filter(([, value]) => value !== undefined);
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

/** The programme named, which may be a new one; else the only one; else the default one. */
async function programmeToRun(store: Store, name: string | undefined): Promise<string> {
  const states = await listProgrammeStates(store.table);
  const isNew = name === undefined ? states.length === 0 : !states.some(({ programme }) => programme === name);
  return isNew ? (name ?? DEFAULT_PROGRAMME.name) : (await openProgramme(store, name)).state.programme;
}

export async function run(paths: string[], options: Options): Promise<void> {
  const { term, replace, retrain, reason } = options;
  const files = filesFrom(paths, options);
  const config = options.config === undefined ? undefined : await loadProgramme(options.config);
  const name = options.programme ?? config?.name;
  const submission = { files, term, config, replace, retrain, options: optionsForRun(options) };
  checkSubmission({ ...submission, programme: name ?? DEFAULT_PROGRAMME.name });
  makeFolder(options.out);
  const outcome = await withDeployment({ ...options, create: true }, async (deployment) => {
    const store = await storeOf(deployment);
    const decision = { programme: await programmeToRun(store, name), by: await deployment.caller(), reason };
    const request = await sendFiles(store, { ...submission, ...decision });
    // The bytes are in the bucket now, and the run may need their memory.
    files.length = 0;
    return runAndDownload(deployment, request, options.out);
  });
  printOutcome(outcome, options.json);
}
