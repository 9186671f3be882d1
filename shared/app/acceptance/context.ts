import type { Dataset } from '../../domain/dataset.ts';
import { findVersion, type History, type Version } from '../../domain/history/history.ts';
import type { SentFile } from '../../domain/history/log.ts';
import { fixedScalesOf } from '../../domain/rating.ts';
import type { RunRequest } from '../../domain/run/run.ts';
import type { FixedScales } from '../../domain/scale.ts';
import { sameTerm, type Term } from '../../domain/term.ts';
import type { ProgrammeState, TermPointer } from '../../store/programme-state.ts';
import type { Annotation } from '../../store/schemas/run.ts';
import { HEADER } from '../../store/schemas/term.ts';
import type { Store } from '../../store/store.ts';
import type { FileReader } from './file-reader.ts';
import type { ProgrammeFiles } from './programme-files.ts';

/** A new file, and all that was read from it. */
export interface Arrival {
  file: SentFile;
  dataset: Dataset;
}

/** A request, and the programme as it stands when the request is decided. */
export interface Context {
  store: Store;
  state: ProgrammeState;
  history: History;
  request: RunRequest;
  annotation: Annotation;
  /** The id of the programme file that is in force once the request is accepted. */
  programme: string;
  programmes: ProgrammeFiles;
  reader: FileReader;
}

export type PublishedVersion = Version & { data: string };

export function publishedVersion({ history }: Context, pointer?: TermPointer): PublishedVersion | undefined {
  const version = pointer?.run ? findVersion(history, pointer.term, pointer.sequence) : undefined;
  return version?.data ? { ...version, data: version.data } : undefined;
}

/** The published versions of all terms but `own`, oldest term first. */
export function otherVersions(context: Context, own: readonly Term[]): PublishedVersion[] {
  return context.state.terms
    .filter(({ term }) => !own.includes(term))
    .flatMap((pointer) => publishedVersion(context, pointer) ?? []);
}

/**
 * The scales that are already published under this programme file, which new files cannot move. A term that has never
 * been closed does not bind its own corrections.
 */
export async function fixedScalesFor(context: Context, own: readonly Term[], programme: string) {
  let fixed: FixedScales | undefined;
  for (const pointer of context.state.terms.toReversed()) {
    const version = publishedVersion(context, pointer);
    if (!version || (!pointer.wasClosed && own.some((term) => sameTerm(term, pointer.term)))) continue;
    if (!(await context.programmes.haveSameRules(version.programme, programme))) continue;
    const scales = fixedScalesOf((await context.store.artifacts.read(HEADER.at(version.data))).dataset);
    fixed = { indicators: (fixed ?? scales).indicators, rating: scales.rating };
    if (fixed.rating) break;
  }
  return fixed;
}
