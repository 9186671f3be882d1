import { nameKey } from '../../domain/common/names.ts';
import { type Dataset, UNDATED } from '../../domain/dataset.ts';
import { matchQuestions } from '../../domain/programme/question.ts';
import type { Person } from '../../domain/roster.ts';
import { type TeacherKey, teacherKey } from '../../domain/teacher.ts';
import { inTimeOrder, type Term, type TermOrder, termKey } from '../../domain/term.ts';
import { type Drop, readingOf } from './align.ts';
import { type Unmatched, unmatchedOf } from './match.ts';

/** The staff as the rosters in force list them. */
export interface Roster {
  files: string[];
  attributes: string[];
  people: Person[];
}

/** The rosters sent for this term or an earlier one, oldest first. An undated one is newer than all sent before it. */
function rostersUpTo(rosters: readonly Drop[], order: TermOrder, term: Term): Drop[] {
  const termOf = ({ dataset }: Drop) => readingOf(dataset).term ?? UNDATED;
  const times = inTimeOrder(
    [term, ...rosters.map(termOf)].filter((one) => one !== UNDATED),
    order,
  ).map(termKey);
  const timeOf = (one: Term) => times.indexOf(termKey(one));
  let latest = -1;
  return rosters
    .filter((roster) => term === UNDATED || timeOf(termOf(roster)) <= timeOf(term))
    .map((roster) => {
      latest = Math.max(latest, timeOf(termOf(roster)));
      return { roster, time: termOf(roster) === UNDATED ? latest : timeOf(termOf(roster)) };
    })
    .sort((a, b) => a.time - b.time)
    .map(({ roster }) => roster);
}

const keysOf = ({ dataset }: Drop) => (dataset.people ?? []).map(({ teacher }) => teacherKey(teacher));

/**
 * The roster of a term, or today's if no term is given. `rosters` are in the order in which they were accepted. A newer
 * roster replaces an older one if it lists most of its people. Otherwise both hold, as those of two departments do,
 * and the newer has the last word on its people and on who chairs a department.
 */
export function rosterInForce(rosters: readonly Drop[], order: TermOrder, term: Term = UNDATED): Roster {
  let current: Drop[] = [];
  for (const roster of rostersUpTo(rosters, order, term)) {
    const listed = new Set(keysOf(roster));
    const isReplaced = (keys: TeacherKey[]) => 2 * keys.filter((key) => listed.has(key)).length > keys.length;
    current = [...current.filter((older) => !isReplaced(keysOf(older))), roster];
  }
  const attributes: string[] = [];
  const people = new Map<TeacherKey, Person>();
  for (const { dataset } of current) {
    const known = matchQuestions(dataset.attributes, attributes);
    attributes.push(...dataset.attributes.filter((_, j) => known[j] < 0));
    const positions = matchQuestions(attributes, dataset.attributes);
    const chaired = new Set(dataset.people?.flatMap(({ chairs }) => chairs.map(nameKey)));
    for (const person of people.values()) person.chairs = person.chairs.filter((one) => !chaired.has(nameKey(one)));
    for (const person of dataset.people ?? []) {
      people.set(teacherKey(person.teacher), {
        ...person,
        attributes: positions.map((at) => person.attributes[at] ?? ''),
      });
    }
  }
  return { files: current.map(({ name }) => name), attributes, people: [...people.values()] };
}

/** Fills in the departments and audited attributes that a term's own files leave blank, and reports who did not match. */
export function applyRoster(dataset: Dataset, roster: Roster, term: Term, files: string[]) {
  if (roster.people.length === 0) return { dataset, unmatched: [] };
  const people = new Map(roster.people.map((person) => [teacherKey(person.teacher), person]));
  const known = matchQuestions(roster.attributes, dataset.attributes);
  const attributes = [...dataset.attributes, ...roster.attributes.filter((_, j) => known[j] < 0)];
  const positions = matchQuestions(attributes, roster.attributes);
  const evaluations = dataset.evaluations.map((evaluation) => {
    const person = people.get(teacherKey(evaluation.teacher));
    return {
      ...evaluation,
      department: evaluation.department || (person?.department ?? ''),
      attributes: positions.map((at, j) => evaluation.attributes[j] || (person?.attributes[at] ?? '')),
    };
  });
  const evaluated = new Map(evaluations.map(({ teacher }) => [teacherKey(teacher), { teacher }]));
  const unlisted = [...evaluated].flatMap(([key, row]) => (people.has(key) ? [] : row));
  const unevaluated = [...people].flatMap(([key, person]) => (evaluated.has(key) ? [] : person));
  const unmatched: Unmatched[] = [
    unmatchedOf(term, files, roster.files, unlisted, unevaluated),
    { ...unmatchedOf(term, roster.files, files, unevaluated, []), isUsual: true },
  ];
  return { dataset: { ...dataset, attributes, evaluations }, unmatched };
}
