import { inTimeOrder } from '../../shared/domain/term.ts';
import { dropName } from '../../shared/store/ledger.ts';
import { ensureTerm } from '../../shared/store/programme-state.ts';
import type { StateOptions } from '../deployment.ts';
import { print, printJson, table } from '../print.ts';
import { withProgramme } from '../session.ts';

export async function status(options: StateOptions): Promise<void> {
  const head = await withProgramme(options, async (session) => session.head);
  const { programme, log } = head;
  const names = head.terms.map(({ term }) => term);
  const terms = inTimeOrder(names, {}).map((term) => ensureTerm(head, term));
  const model = head.model && { run: head.model.run, through: head.model.through };
  const waiting = head.waiting.map(({ key, terms }) => ({ file: dropName(key), terms }));
  if (options.json) {
    return printJson({
      programme,
      terms: terms.map(({ term, state, run }) => ({ term, state, run })),
      model,
      waiting,
      log,
    });
  }
  const listing = (headers: string[], rows: (string | null | undefined)[][]) =>
    rows.length > 0 ? [table(headers, rows)] : [];
  const parts = [
    `Programme ${programme}. Current model: ${model ? `from run ${model.run}, through ${model.through}` : 'none'}.`,
    ...listing(
      ['term', 'state', 'published run'],
      terms.map(({ term, state, run }) => [term, state, run]),
    ),
    ...listing(
      ['waiting file', 'for'],
      waiting.map(({ file, terms }) => [file, terms.join(', ')]),
    ),
    ...listing(
      ['when', 'who', 'did', 'term', 'run'],
      log.map(({ at, by, action, term, run }) => [at, by, action, term, run]),
    ),
  ];
  print(parts.join('\n\n'));
}
