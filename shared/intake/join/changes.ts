import { compareText } from '../../domain/common/collections.ts';
import { nameKey } from '../../domain/common/names.ts';
import type { Dataset, Evaluation } from '../../domain/dataset.ts';
import { teacherKey } from '../../domain/teacher.ts';
import { namesOf } from './align.ts';
import { evaluationKey } from './identity.ts';

/** How a new version of a file differs from the last, in evaluations or, for a roster, in people. */
export interface Changes {
  added: number;
  changed: number;
  withdrawn: number;
  unchanged: number;
  /** How many the last version had. */
  before: number;
}

/** Each row's content under its identity, in a form that the order of columns does not affect. */
function contentsOf(dataset: Dataset): Map<string, string> {
  const named = (names: string[]) => {
    const order = [...names.keys()].sort((a, b) => compareText(nameKey(names[a]), nameKey(names[b])));
    const keys = names.map(nameKey);
    return (cells: (string | number | null)[]) =>
      order.flatMap((j) => (cells[j] === null || cells[j] === '' ? [] : [keys[j], cells[j]]));
  };
  const [values, attributes] = [named(namesOf(dataset)), named(dataset.attributes)];
  const ofEvaluation = (one: Evaluation) => [
    one.department,
    one.responses,
    one.enrolled,
    one.rating,
    values(one.values),
    attributes(one.attributes),
  ];
  return new Map([
    ...dataset.evaluations.map((one) => [evaluationKey(one), JSON.stringify(ofEvaluation(one))] as const),
    ...(dataset.people ?? []).map(
      (one) =>
        [
          teacherKey(one.teacher),
          JSON.stringify([one.name, one.email, one.department, one.chairs, attributes(one.attributes)]),
        ] as const,
    ),
  ]);
}

export function compareVersions(old: Dataset | undefined, current: Dataset): Changes {
  const size = current.evaluations.length + (current.people?.length ?? 0);
  if (!old) return { added: size, changed: 0, withdrawn: 0, unchanged: 0, before: 0 };
  const [before, after] = [contentsOf(old), contentsOf(current)];
  const kept = [...after].filter(([key]) => before.has(key));
  const unchanged = kept.filter(([key, content]) => before.get(key) === content).length;
  return {
    added: size - kept.length,
    changed: kept.length - unchanged,
    withdrawn: before.size - kept.length,
    unchanged,
    before: before.size,
  };
}
