/** Figures for several sections together, in which each section counts by its responses. */
import { packCounts, unpackCounts } from '../../domain/answer-counts.ts';
import type { PackedCounts } from '../../domain/dataset.ts';
import { sum } from '../../numerics/stats.ts';
import type { Answers, Section } from './sections.ts';

type Counted = { responses: number | null };

/** Null if no item has a value. Unless all the items have a count of responses, they count alike. */
export function meanByResponses<Item extends Counted>(
  items: readonly Item[],
  valueOfItem: (item: Item) => number | null,
): number | null {
  let [plain, known, weighted, weight, isCounted] = [0, 0, 0, 0, true];
  for (const item of items) {
    const value = valueOfItem(item);
    if (value === null) continue;
    plain += value;
    known++;
    weighted += value * (item.responses ?? 0);
    weight += item.responses ?? 0;
    isCounted &&= Boolean(item.responses);
  }
  if (known === 0) return null;
  return isCounted && known > 1 ? weighted / weight : plain / known;
}

export function totalResponses(items: readonly Counted[]): number | null {
  const counts = items.flatMap(({ responses }) => responses ?? []);
  return counts.length > 0 ? sum(counts) : null;
}

/** Responses per enrolled student, over the sections that have both counts. Null if none has. */
export function responseRate(sections: readonly (Counted & { enrolled: number | null })[]): number | null {
  const sized = sections.filter(({ responses, enrolled }) => responses !== null && enrolled);
  return sized.length > 0 ? (totalResponses(sized) ?? 0) / sum(sized.map(({ enrolled }) => enrolled ?? 0)) : null;
}

function pooledCounts(parts: readonly Answers[]): PackedCounts | null {
  const students = new Map<number, number>();
  for (const [answer, count] of parts.flatMap(({ counts }) => unpackCounts(counts) ?? [])) {
    students.set(answer, (students.get(answer) ?? 0) + count);
  }
  return students.size > 0 ? packCounts([...students].sort(([a], [b]) => a - b)) : null;
}

/** From the sums of squares within the sections and between them. */
function pooledSpread(parts: readonly Answers[], mean: number): number | null {
  let [squares, count] = [0, 0];
  for (const { mean: own, responses, spread } of parts) {
    if (spread === null || responses === null) return null;
    squares += (responses - 1) * spread ** 2 + responses * (own - mean) ** 2;
    count += responses;
  }
  return count > 1 ? Math.sqrt(squares / (count - 1)) : null;
}

const answersTo = (sections: readonly Section[], question: number) =>
  sections.map(({ answers }) => answers[question]).filter((answers) => answers !== null);

export function meanOfAnswers(parts: readonly (Answers | null)[]): number | null {
  return meanByResponses(
    parts.filter((answers) => answers !== null),
    ({ mean }) => mean,
  );
}

/** The mean answer of all the sections to the question at one position. */
export function meanAnswer(sections: readonly Section[], question: number): number | null {
  return meanOfAnswers(answersTo(sections, question));
}

/** The same mean, with the responses, their spread and their counts. */
export function pooledAnswers(sections: readonly Section[], question: number): Answers | null {
  const parts = answersTo(sections, question);
  if (parts.length < 2) return parts[0] ?? null;
  const mean = meanAnswer(sections, question) ?? Number.NaN;
  return { mean, responses: totalResponses(parts), spread: pooledSpread(parts, mean), counts: pooledCounts(parts) };
}
