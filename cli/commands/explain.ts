import { explainTeacher } from '../../shared/analysis/explain/teacher.ts';
import { loadResults } from '../../shared/app/queries/results.ts';
import { Rejection } from '../../shared/domain/rejection.ts';
import { publishedScores } from '../../shared/store/score-items.ts';
import type { StateOptions } from '../deployment.ts';
import { explanationText } from '../explanation-text.ts';
import { print, printJson } from '../print.ts';
import { publishedRun, withProgramme } from '../session.ts';

function parseChange(text: string): [string, number] {
  const [, name, value] = /^(.+)=\s*(-?\d*\.?\d+)\s*$/.exec(text) ?? [];
  if (!name) throw new Rejection(`--set takes an indicator and a number, as in clarity=4.5, not "${text}".`);
  return [name.trim(), Number(value)];
}

export async function explain(id: string, options: StateOptions & { term?: string; set?: string[] }): Promise<void> {
  const teacher = id.normalize();
  const changes = new Map(options.set?.map(parseChange));
  const explanation = await withProgramme(options, async ({ store, head }) => {
    const history = await publishedScores(store.table, head, { teacher });
    if (history.length === 0) throw new Rejection(`No score is published for the teacher "${teacher}".`);
    const term = options.term ?? history[history.length - 1].term;
    return explainTeacher(
      await loadResults(store.artifacts, publishedRun(head, term)),
      teacher,
      term,
      history,
      changes,
    );
  });
  if (options.json) printJson(explanation);
  else print(explanationText(explanation));
}
