import { basename, dirname, resolve } from 'node:path';
import { UNDATED } from '../../shared/domain/dataset.ts';
import type { SearchSettings } from '../../shared/domain/programme.ts';
import { Rejection } from '../../shared/domain/rejection.ts';
import { type RunOptions, type RunRequest, runId } from '../../shared/domain/run.ts';
import { isIgnoredName } from '../../shared/intake/files/ignored.ts';
import { dropKey, PROGRAMME_NAME, runKeys } from '../../shared/store/keys.ts';
import { type StateOptions, withDeployment } from '../deployment.ts';
import { loadProgramme, makeFolder, readInput } from '../files.ts';
import { printOutcome, runAndDownload } from '../run-and-download.ts';

/** Their keys travel in the execution's input. */
const MAX_FILES = 200;
const MAX_TERM_BYTES = 80;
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
  if (wanted.length > MAX_FILES) throw new Rejection(`One run takes ${MAX_FILES} files at most.`);
  const inTheWay = wanted.find((path) => RESULTS.some((name) => resolve(out, name) === resolve(path)));
  if (inTheWay) throw new Rejection(`The results would overwrite ${inTheWay}. Give another --out.`);
  const drops = wanted.map((path) => {
    const { name, bytes } = readInput(path);
    const isShared = wanted.some((other) => other !== path && basename(other) === name);
    return { name: isShared ? `${basename(dirname(resolve(path)))}/${name}` : name, bytes };
  });
  const twin = drops.find(({ name }, i) => drops.findIndex((other) => other.name === name) !== i);
  if (twin) throw new Rejection(`Two of the files are named ${twin.name}. Rename one.`);
  return drops;
}

function checkNames(programme: string, term: string): void {
  if (!PROGRAMME_NAME.test(programme)) throw new Rejection("A programme's name has up to 40 letters, digits, - and _.");
  if (/^\.*$|\p{Cc}/u.test(term) || Buffer.byteLength(term) > MAX_TERM_BYTES) {
    throw new Rejection(`--term takes a name of up to ${MAX_TERM_BYTES} bytes, such as 2026-Fall.`);
  }
}

function optionsForRun({ models, search: effort, seed }: Options): RunOptions | undefined {
  const given = Object.entries({ models, effort, seed }).filter(([, value]) => value !== undefined);
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

export async function run(files: string[], options: Options): Promise<void> {
  const drops = dropsFrom(files, options.out);
  const config = await loadProgramme(options.config);
  const programme = options.programme ?? config.name;
  const term = options.term?.trim().normalize() ?? UNDATED;
  checkNames(programme, term);
  makeFolder(options.out);
  const request: RunRequest = {
    programme,
    run: '',
    drops: drops.map(({ name }) => dropKey(programme, term, name)),
    options: optionsForRun(options),
    configured: options.config !== undefined,
  };
  const outcome = await withDeployment({ ...options, create: true }, async (deployment) => {
    // Ids sort by time, and this command may have waited for another.
    request.run = runId();
    if (request.configured) await deployment.artifacts.write(runKeys(request).config, { ...config, name: programme });
    for (const key of request.drops) await deployment.drops.put(key, drops.shift()?.bytes ?? '', { handled: true });
    return runAndDownload(deployment, request, options.out);
  });
  printOutcome(outcome, options.json);
}
