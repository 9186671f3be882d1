/** Reads a request's files, and sets up its decision. */
import { sha256 } from '../../domain/common/hash.ts';
import { type Problem, Rejection } from '../../domain/common/rejection.ts';
import { isSameContent } from '../../domain/history/differences.ts';
import type { History } from '../../domain/history/history.ts';
import type { SentFile } from '../../domain/history/log.ts';
import { DEFAULT_PROGRAMME, type Programme } from '../../domain/programme/programme.ts';
import type { RunRequest } from '../../domain/run/run.ts';
import { checkProgramme } from '../../learning/search/checks.ts';
import type { ProgrammeState } from '../../store/programme-state.ts';
import type { Annotation } from '../../store/schemas/run.ts';
import type { Store } from '../../store/store.ts';
import { type Arrival, type Context, fixedScalesFor } from './context.ts';
import { FileReader } from './file-reader.ts';
import { withOptions } from './model-choice.ts';
import { ProgrammeFiles } from './programme-files.ts';

/** A file that has arrived, and how to get its bytes. */
export interface Upload extends Pick<SentFile, 'name' | 'folder' | 'origin' | 'version'> {
  read(): Promise<Uint8Array>;
}

export interface Submitted {
  request: RunRequest;
  annotation: Annotation;
  uploads: Upload[];
  /** The programme file that came with the request, and the one that is deployed with the stack. */
  given?: Programme;
  deployed?: Programme;
}

/** One request's files. They are read once, however often the decision is tried again on a newer state. */
export class Intake {
  readonly #store: Store;
  readonly #submitted: Submitted;
  readonly #programmes: ProgrammeFiles;
  #read?: { programme: string; reader: FileReader; arrivals?: Arrival[] };

  constructor(store: Store, submitted: Submitted) {
    this.#store = store;
    this.#submitted = submitted;
    this.#programmes = new ProgrammeFiles(store.artifacts, submitted.request.programme);
  }

  /** The programme file deployed with the stack; else the request's; else the one in force; else the defaults. */
  async #programmeFor({ programme: current }: History): Promise<string> {
    const { given, deployed, request } = this.#submitted;
    if (deployed && given && !isSameContent(deployed, given)) {
      throw new Rejection('This programme is deployed with another programme file. Deploy the new one instead.');
    }
    const chosen = deployed ?? given;
    if (!chosen && current !== null) return current;
    return this.#programmes.idOf(chosen ?? { ...DEFAULT_PROGRAMME, name: request.programme }, current);
  }

  /** Reads every file, so that one rejection lists the problems of them all. */
  async #readFiles(context: Context): Promise<Arrival[]> {
    const { request, uploads } = this.#submitted;
    const { programme, reader } = context;
    const folders = uploads.map(({ folder }) => folder);
    const fixedScales = uploads.length > 0 ? await fixedScalesFor(context, folders, programme) : undefined;
    const arrivals: Arrival[] = [];
    const problems: Problem[] = [];
    for (const [i, { read, ...upload }] of uploads.entries()) {
      try {
        const bytes = await read();
        const file = { ...upload, id: sha256(`${request.run} ${i}`).slice(0, 12), sha256: sha256(bytes), programme };
        arrivals.push({ file, dataset: await reader.readNew(file, bytes, fixedScales) });
      } catch (error) {
        if (!(error instanceof Rejection)) throw error;
        problems.push(...error.problems);
      }
    }
    if (problems.length > 0) throw new Rejection(problems);
    return arrivals;
  }

  async against(state: ProgrammeState, history: History): Promise<{ context: Context; arrivals: Arrival[] }> {
    const { request, annotation } = this.#submitted;
    const [store, programmes, programme] = [this.#store, this.#programmes, await this.#programmeFor(history)];
    checkProgramme(withOptions(await programmes.get(programme), request.options));
    if (this.#read?.programme !== programme) {
      this.#read = { programme, reader: new FileReader(store, request.programme, programmes) };
    }
    const context = { store, state, history, request, annotation, programme, programmes, reader: this.#read.reader };
    this.#read.arrivals ??= await this.#readFiles(context);
    return { context, arrivals: this.#read.arrivals };
  }
}
