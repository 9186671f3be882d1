import { quoted } from '../../domain/common/names.ts';
import type { Problem } from '../../domain/common/rejection.ts';
import type { Scale } from '../../domain/scale.ts';
import { teacherKey } from '../../domain/teacher.ts';
import { inTimeOrder } from '../../domain/term.ts';
import { samplesOf } from '../values/samples.ts';
import { uniteEvidence } from '../values/scales.ts';
import type { Part } from './align.ts';
import { looseSectionKey } from './identity.ts';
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
    [...Map.groupBy(part.evaluations, ({ term }) => term).values()].map((evaluations) => ({ ...part, evaluations })),
  );
  const terms = Map.groupBy(shares, ({ evaluations }) => evaluations[0].term);
  return inTimeOrder(terms.keys(), {}).map((term) => [term, terms.get(term) ?? []]);
}

/** Says which indicators only one of two files has. */
export function surveyDifference(term: string, [a, b]: { name: string; only: string[] }[]): string {
  return `${term} would hold different surveys: only ${a.name} has ${quoted(a.only, 3)}, and only ${b.name} has ${quoted(b.only, 3)}`;
}

function otherSurvey(term: string, parts: readonly Part[], names: string[]): Problem[] {
  const side = ({ name, answered }: Part, other: Part) => ({
    name,
    only: names.filter((_, j) => answered.includes(j) && !other.present.has(j)),
  });
  for (const [i, a] of parts.entries()) {
    for (const b of parts.slice(i + 1)) {
      const sides = [side(a, b), side(b, a)];
      const [inA, inB] = sides.map(({ only }) => only.length);
      const shared = a.answered.length - inA;
      if (inA === 0 || inB === 0 || shared >= LEAST_SHARED * (shared + inA + inB)) continue;
      const advice =
        'If a question was renamed, give its aliases under questions in the programme file. If the files are different sources, declare them under sources';
      return [{ cause: `${surveyDifference(term, sides)}. ${advice}` }];
    }
  }
  return [];
}

export function mixedRatings(parts: readonly Part[]): Problem[] {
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
      const advice = 'If they are one person, spell them alike; if two, give each an id or an initial of their own';
      return [
        {
          cause: `"${teacher}" in ${name} differs from "${first.teacher}" in ${first.file} only in letter case. ${advice}`,
        },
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

/** A correction whose sections are written another way would add evaluations instead of replacing them. */
function nearSections(parts: readonly Part[]): Problem[] {
  const seen = new Map<string, { section: string; file: string }[]>();
  for (const { name, evaluations } of parts) {
    for (const { teacher, section } of evaluations) {
      const theirs = seen.get(teacherKey(teacher)) ?? [];
      const isNear = (other: string) => !other || !section || looseSectionKey(other) === looseSectionKey(section);
      const near = theirs.find((other) => other.file !== name && isNear(other.section));
      if (near) {
        const [here, there] = [section, near.section].map((text) => (text ? `section "${text}"` : 'no section'));
        const advice = 'If it is the same class, write the section alike; export the column as text to keep its zeros';
        return [{ cause: `"${teacher}" has ${here} in ${name}, but ${there} in ${near.file}. ${advice}` }];
      }
      theirs.push({ section, file: name });
      seen.set(teacherKey(teacher), theirs);
    }
  }
  return [];
}

/** Compares the scales of groups of parts, each under a label. */
export function scaleChangesAmong(names: string[], groups: [string, Part[]][], declared: (Scale | undefined)[]) {
  if (groups.length < 2) return [];
  return scaleChanges(
    groups.map(([label, some]): Portion => ({ label, samples: samplesOfParts(names, some) })),
    declared,
  );
}

/** The problems that keep these files from being scored together. `declared` has each indicator's scale, and then the rating's. */
export function conflictsOf(names: string[], parts: readonly Part[], declared: (Scale | undefined)[]): Problem[] {
  const terms = byTerm(parts);
  const shared = terms.filter(([, shares]) => shares.length > 1);
  const changes = [
    ...shared.flatMap(([, shares]) =>
      scaleChangesAmong(
        names,
        shares.map((part) => [part.name, [part]]),
        declared,
      ),
    ),
    ...scaleChangesAmong(names, terms, declared),
  ];
  return [
    ...shared.flatMap(([term, shares]) => otherSurvey(term, shares, names)),
    ...changes.slice(0, 1),
    ...mixedRatings(parts),
    ...shared.flatMap(([, shares]) => [...idsInTwoCases(shares), ...nearSections(shares)]),
    ...(parts.length > 1 ? lostZeros(parts) : []),
  ];
}
