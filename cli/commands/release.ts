import { release as releaseTerm } from '../../shared/app/operations/release.ts';
import { print, printJson } from '../print.ts';
import { type DecisionOptions, requireTerm, withDecision } from '../session.ts';

export async function release(argument: string | undefined, options: DecisionOptions & { term?: string }) {
  const named = requireTerm(argument, options.term);
  await withDecision(options, async ({ store, programme }, decision) => {
    const term = await releaseTerm(store, { ...decision, term: named });
    if (options.json) printJson({ programme, term, released: true });
    else print(`${term} is released. Its teachers and chairs can see it in the portal.`);
  });
}
