import { programmeStatus } from '../../shared/app/queries/status.ts';
import type { StateOptions } from '../deployment.ts';
import { print, printJson, table } from '../print.ts';
import { withProgramme } from '../session.ts';

export async function status(options: StateOptions): Promise<void> {
  const found = await withProgramme(options, ({ store, state }) => programmeStatus(store, state));
  if (options.json) return printJson(found);
  const { programme, terms, model, waiting, log } = found;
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
