import type { Score } from '../../domain/score.ts';
import { MIN_GROUP, teacherCount } from './groups.ts';

type Ranked = Pick<Score, 'teacher' | 'term' | 'department' | 'score'>;

/** One per score, in order. Null for a withheld score and in a group of too few teachers. */
export interface Percentiles {
  department: (number | null)[];
  institution: (number | null)[];
}

interface Entry {
  at: number;
  teacher: string;
  department: string;
  score: number;
}

/** The percentage of the group that scores lower, counting half of those that score the same. */
function rank(ascending: readonly Entry[], ranks: (number | null)[]): void {
  if (teacherCount(ascending) < MIN_GROUP) return;
  for (let first = 0, end = 0; first < ascending.length; first = end) {
    while (end < ascending.length && ascending[end].score === ascending[first].score) end++;
    for (let k = first; k < end; k++) ranks[ascending[k].at] = Math.round((50 * (first + end)) / ascending.length);
  }
}

/** Each score's place among those of its own term. */
export function percentiles(scores: readonly Ranked[]): Percentiles {
  const ranks: Percentiles = { department: scores.map(() => null), institution: scores.map(() => null) };
  for (const positions of Map.groupBy(scores.keys(), (at) => scores[at].term).values()) {
    const entries: Entry[] = [];
    for (const at of positions) {
      const { teacher, department, score } = scores[at];
      if (score !== null) entries.push({ at, teacher, department, score });
    }
    entries.sort((a, b) => a.score - b.score);
    rank(entries, ranks.institution);
    for (const [name, members] of Map.groupBy(entries, ({ department }) => department)) {
      if (name !== '') rank(members, ranks.department);
    }
  }
  return ranks;
}
