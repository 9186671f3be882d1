/** Which versions a rollback returns to. */
import type { Term } from '../term.ts';
import { type History, lineage, type Version } from './history.ts';

/** Each term's version after a rollback; null leaves the term without files. */
export type Targets = Map<Term, Version | null>;

const byRecency = (a: Version, b: Version) => a.since - b.since || a.sequence - b.sequence;

/** Undoes the latest decision that changed something, in `term` or else in any term. Empty if there is none. */
export function undoLatest({ current }: History, term?: Term): Targets {
  const changes = [...current.values()]
    .filter((version) => term === undefined || version.term === term)
    .flatMap((version) => lineage(version).find(({ changed }) => changed) ?? []);
  const latest = changes.sort(byRecency).at(-1);
  return new Map(changes.filter(({ run }) => run === latest?.run).map((undone) => [undone.term, undone.parent]));
}

/**
 * The programme file in force after a rollback. A change of programme file goes with the run that brought it: it is
 * undone with that run unless a later decision still rests on it, and it returns with that run.
 */
export function programmeAfter(history: History, targets: Targets): string | null {
  const before = new Set([...history.current.values()].flatMap(lineage));
  const heads = new Map<Term, Version | null>([...history.current, ...targets]);
  const after = new Set([...heads.values()].flatMap(lineage));
  const introduces = ({ run }: Version) => history.earlierProgrammes.has(run);
  const returned = [...after].filter((version) => !before.has(version) && introduces(version));
  if (returned.length > 0) return returned.sort(byRecency)[returned.length - 1].programme;

  let { programme } = history;
  const undone = [...before].filter((version) => !after.has(version) && introduces(version));
  for (const version of undone.sort(byRecency).reverse()) {
    const restsOnIt = (other: Version) =>
      other.changed && other.sequence >= version.sequence && other.programme === programme;
    if (version.programme === programme && ![...after].some(restsOnIt)) {
      programme = history.earlierProgrammes.get(version.run) ?? null;
    }
  }
  return programme;
}
