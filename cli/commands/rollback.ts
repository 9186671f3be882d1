import { rollback as rollBack } from '../../shared/app/operations/rollback.ts';
import { outdatedTerms } from '../../shared/app/queries/status.ts';
import { readProgrammeState } from '../../shared/store/programme-state.ts';
import { print, printJson } from '../print.ts';
import { type DecisionOptions, withDecision } from '../session.ts';
import { outdatedText } from './status.ts';

export async function rollback(
  run: string | undefined,
  options: DecisionOptions & { term?: string; withdraw?: boolean },
) {
  const { term, withdraw } = options;
  await withDecision(options, async ({ deployment, store, programme }, decision) => {
    const publications = await rollBack(store, { ...decision, run, term, withdraw });
    for (const publication of publications) await deployment.announce(publication);
    if (options.json)
      return printJson({ ...(publications.at(-1) ?? { programme, run: null, terms: [] }), publications });
    if (publications.length === 0) print('The roster is rolled back. No published score has changed.');
    for (const { run: now, terms } of publications) {
      print(`${now === null ? 'Nothing' : `Run ${now}`} is now published for ${terms.join(', ')}.`);
    }
    const outdated = await outdatedTerms(store, await readProgrammeState(store.table, programme));
    for (const text of outdatedText(outdated)) print(text);
  });
}
