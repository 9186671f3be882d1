import { groupBy } from '../../domain/common/collections.ts';
import { nameKey, quoted } from '../../domain/common/names.ts';
import type { Problem } from '../../domain/common/rejection.ts';
import type { Scale } from '../../domain/scale.ts';
import { teacherKey } from '../../domain/teacher.ts';
import { inTimeOrder } from '../../domain/term.ts';
import { samplesOf, uniteEvidence } from '../values/scales.ts';
import type { Part } from './align.ts';
import { type Portion, scaleChanges } from './scale-change.ts';

/** Files of one term may each have a question of their own, if they share at least this much. */
const LEAST_SHARED = 0.75;

export function samplesOfParts(names: string[], parts: readonly Part[]) {
  const evidence = names.map((_, j) => uniteEvidence(parts.map(({ reading }) => reading.indicators[j])));
  const rating = uniteEvidence(parts.map(({ reading }) => reading.rating));
  return samplesOf(
    names,
    parts.flatMap(({ evaluations }) => evaluations),
    [...evidence, rating],
  );
}

/** Each term, oldest first, with each file's share of it. */
export function byTerm(parts: readonly Part[]): [term: string, parts: Part[]][] {
  const shares = parts.flatMap((part) =>
    [...groupBy(part.evaluations, ({ term }) => term).values()].map((evaluations) => ({ ...part, evaluations })),
  );
  const terms = groupBy(shares, ({ evaluations }) => evaluations[0].term);
  return inTimeOrder(terms.keys(), {}).map((term) => [term, terms.get(term) ?? []]);
}

function otherSurvey(term: string, parts: readonly Part[], names: string[]): Problem[] {
  const only = (part: Part, other: Part) => part.indicators.filter((key) => !other.headers.has(key));
  const spelled = (keys: string[]) =>
    quoted(
      names.filter((name) => keys.includes(nameKey(name))),
      3,
    );
  for (const [i, a] of parts.entries()) {
    for (const b of parts.slice(i + 1)) {
      const [inA, inB] = [only(a, b), only(b, a)];
      const shared = a.indicators.length - inA.length;
      if (inA.length === 0 || inB.length === 0 || shared >= LEAST_SHARED * (shared + inA.length + inB.length)) continue;
      const cause = `${term} would hold different surveys: only ${a.name} has ${spelled(inA)}, and only ${b.name} has ${spelled(inB)}. Use the same headers, or a programme for each survey`;
      return [{ cause }];
    }
  }
  return [];
}

function mixedRatings(parts: readonly Part[]): Problem[] {
  const [numbers, words] = ['number', 'string'].map((type) =>
    parts.find(({ evaluations }) => evaluations.some(({ rating }) => typeof rating === type)),
  );
  return numbers && words
    ? [{ cause: `the rating's scale changes: it is a number in ${numbers.name}, but a grade word in ${words.name}` }]
    : [];
}

/** Finds one teacher's id spelled differently in two files. The reader makes the same check within a file. */
function idsInTwoCases(parts: readonly Part[]): Problem[] {
  const seen = new Map<string, { teacher: string; file: string }>();
  for (const { name, evaluations } of parts) {
    for (const { teacher } of evaluations) {
      const first = seen.get(teacherKey(teacher)) ?? { teacher, file: name };
      seen.set(teacherKey(teacher), first);
      if (first.teacher === teacher) continue;
      return [
        { cause: `teachers in ${name} differ from those in ${first.file} only in letter case; spell them alike` },
      ];
    }
  }
  return [];
}

/** A spreadsheet turns 007 into 7, and the corrected file would then add teachers instead of replacing them. */
function lostZeros(parts: readonly Part[]): Problem[] {
  const teachers = parts.map(({ evaluations }) => new Set(evaluations.map(({ teacher }) => teacher)));
  for (const [i, own] of teachers.entries()) {
    const stripped = [...own].filter((id) => /^0\d+$/.test(id)).map((id) => id.replace(/^0+(?=\d)/, ''));
    const other = teachers.findIndex((ids) => stripped.filter((id) => ids.has(id) && !own.has(id)).length >= 2);
    if (other >= 0)
      return [
        {
          cause: `teachers' ids have leading zeros in ${parts[i].name}, but lack them in ${parts[other].name}; export the column as text`,
        },
      ];
  }
  return [];
}

/** The problems that keep these files from being scored together. `declared` has each indicator's scale, and then the rating's. */
export function conflictsOf(names: string[], parts: readonly Part[], declared: (Scale | undefined)[]): Problem[] {
  const terms = byTerm(parts);
  const changes = (portions: [string, Part[]][]) =>
    portions.length < 2
      ? []
      : scaleChanges(
          portions.map(([label, some]): Portion => ({ label, samples: samplesOfParts(names, some) })),
          declared,
        );
  return [
    ...terms.flatMap(([term, shares]) => otherSurvey(term, shares, names)),
    ...[...terms.flatMap(([, shares]) => changes(shares.map((part) => [part.name, [part]]))), ...changes(terms)].slice(
      0,
      1,
    ),
    ...mixedRatings(parts),
    ...idsInTwoCases(parts),
    ...lostZeros(parts),
  ];
}
