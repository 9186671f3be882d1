/** Files that wait for the office. */
import { type SentFile, type Signature, UNKNOWN_SENDER } from '../../domain/history/log.ts';
import { sameTerm } from '../../domain/term.ts';
import { appendToLog } from '../../store/programme-state.ts';
import type { Context } from './context.ts';
import { haveSameName } from './file-versions.ts';
import type { MustWait } from './refusals.ts';

export function signatureOf({ request, annotation }: Context): Signature {
  return { by: request.by ?? request.close?.by ?? UNKNOWN_SENDER, reason: annotation.reason };
}

/** The waiting files that new ones take the place of: themselves, and other versions of the same files. */
export function endedWaits({ history }: Context, files: SentFile[], replaced: string[]): string[] {
  return history.waiting
    .flatMap((wait) => wait.files)
    .filter((waiting) =>
      files.some(
        (file) =>
          haveSameName(file, waiting) &&
          ((file.origin === waiting.origin && sameTerm(file.folder, waiting.folder)) ||
            waiting.replaces.some((id) => replaced.includes(id))),
      ),
    )
    .map(({ id }) => id);
}

/** Keeps the files, and all that came with them, until the office decides. */
export async function storeWait(context: Context, files: SentFile[], { why, terms, message, replaces }: MustWait) {
  const { request, programme, history } = context;
  await Promise.all([context.programmes.save(), context.reader.keepFiles()]);
  const { run, options, replace, retrain } = request;
  const wait = {
    ...{ run, why, terms, message },
    files: files.map((file) => ({ ...file, replaces: replaces.get(file.id) ?? [] })),
    ends: endedWaits(context, files, [...replaces.values()].flat()),
    sentWith: { programme: programme === history.programme ? undefined : programme, options, replace, retrain },
  };
  appendToLog(context.state, { action: 'wait', ...wait }, signatureOf(context));
}
