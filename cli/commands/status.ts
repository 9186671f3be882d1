import { outdatedTerms, programmeStatus } from '../../shared/app/queries/status.ts';
import { some } from '../../shared/domain/common/names.ts';
import type { StateOptions } from '../deployment.ts';
import { print, printJson, table } from '../print.ts';
import { withProgramme } from '../session.ts';

const FILES_SHOWN = 3;

const NEXT_STEP = { closed: 'reopen the term, or decline', withdraws: 'accept, decline, or send it whole' };

function listing(headers: string[], rows: (string | null | undefined)[][]): string[] {
  return rows.length > 0 ? [table(headers, rows)] : [];
}

const brief = (terms = '') => (terms.length > 60 ? some(terms.split(', '), FILES_SHOWN) : terms);

export function outdatedText(terms: string[]): string[] {
  if (terms.length === 0) return [];
  return [
    `The model behind ${some(terms)} learned ratings that have since been withdrawn or corrected. A term that has never been closed gets a new one with its next run or its close. To renew one now: lectern run --retrain --term TERM`,
  ];
}

export async function status(options: StateOptions): Promise<void> {
  const found = await withProgramme(options, async ({ store, state }) => ({
    ...(await programmeStatus(store, state)),
    outdated: await outdatedTerms(store, state),
  }));
  if (options.json) return printJson(found);
  const { programme, terms, rosters, model, held, outdated, waiting, log } = found;
  const parts = [
    `Programme ${programme}. Current model: ${model ? `from run ${model.run}, through ${model.through}` : 'none'}.`,
    ...listing(
      ['term', 'state', 'published run', 'files'],
      terms.map(({ term, state, released, run, files }) => [
        ...[term, released ? 'closed, released' : state, run ?? 'none'],
        some(files, FILES_SHOWN),
      ]),
    ),
    ...outdatedText(outdated),
    ...(rosters.length > 0 ? [`Rosters: ${some(rosters)}`] : []),
    ...listing(
      ['unpublished file', 'of', 'run', 'is', 'next'],
      held.flatMap(({ run, status, terms, files }) =>
        (files.length > 0 ? files : ['']).map((file) => [file, some(terms), run, status, 'correct it, or roll back']),
      ),
    ),
    ...listing(
      ['waiting file', 'for', 'next'],
      waiting.map(({ file, terms, why }) => [file, some(terms), NEXT_STEP[why]]),
    ),
    ...listing(
      ['when', 'who', 'did', 'term', 'run', 'files', 'why'],
      log.map(({ at, by, action, term, run, files = [], reason }) => [
        ...[at, by, action, brief(term), run],
        ...[some(files, FILES_SHOWN), reason],
      ]),
    ),
  ];
  print(parts.join('\n\n'));
}
