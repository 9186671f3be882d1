/** Works out who is meant by a typed id, before anything is changed. */
import pMap from 'p-map';
import { unique } from '../../../domain/common/collections.ts';
import { quoted } from '../../../domain/common/names.ts';
import { Rejection } from '../../../domain/common/rejection.ts';
import type { Dataset } from '../../../domain/dataset.ts';
import type { Person } from '../../../domain/roster.ts';
import { nearTeachers, sameTeacher, type TeacherId, teacherKey } from '../../../domain/teacher.ts';
import { teamMembers } from '../../../domain/team.ts';
import { type Subject, subjectOf } from '../../../intake/erase/subject.ts';
import { pendingErasureKey } from '../../../store/erasure/pending-erasure.ts';
import { readProgrammeState } from '../../../store/programme-state.ts';
import { READING } from '../../../store/schemas/term.ts';
import { TRANSFERS_AT_ONCE } from '../../../store/term-data.ts';
import { currentProgramme } from '../../queries/programmes.ts';
import { listArtifacts } from './erase-artifacts.ts';
import { planFiles } from './erase-drops.ts';
import type { Erasure, Scope } from './erasure.ts';
import { collectIds } from './marked-data.ts';

/** Every teacher in what the programmes have stored, and every row of their rosters, past ones included. */
async function everyoneIn(scopes: readonly Scope[]) {
  const cells = new Set<string>();
  const people: Person[] = [];
  for (const scope of scopes) {
    const marked = (await listArtifacts(scope)).filter(({ kind }) => kind.personal === 'marked');
    const read = async (key: (typeof marked)[number]) => {
      const content = await scope.store.artifacts.read(key);
      collectIds(key.kind.schema, content, cells);
      if (key.kind === READING) for (const person of (content as Dataset).people ?? []) people.push(person);
    };
    await pMap(marked, read, { concurrency: TRANSFERS_AT_ONCE });
  }
  return { cells: [...cells], ids: unique([...cells].flatMap((cell) => teamMembers(cell))), people };
}

/** The person's id and those names and emails of the rosters that are theirs alone. `typed` may be one of these. */
function namesOf(typed: string, people: readonly Person[]): string[] {
  const entries = people.flatMap(({ teacher, name, email }) =>
    [teacher, name, email].filter(Boolean).map((text) => ({ text, teacher })),
  );
  const byText = Map.groupBy(entries, ({ text }) => teacherKey(text));
  const ownersOf = (text: string) =>
    [...Map.groupBy(byText.get(teacherKey(text)) ?? [], ({ teacher }) => teacherKey(teacher)).values()].map(
      ([{ teacher }]) => teacher,
    );
  const owners = ownersOf(typed);
  const id =
    owners.find((owner) => sameTeacher(owner, typed)) ?? (owners.length <= 1 ? (owners[0] ?? typed) : undefined);
  if (id === undefined) throw new Rejection(`"${typed}" may be ${quoted(owners)}. Give one id. Nothing was erased.`);
  const theirs = entries.filter(({ text, teacher }) => sameTeacher(teacher, id) && ownersOf(text).length === 1);
  return unique([id, ...theirs.map(({ text }) => text)]);
}

/** Looks in the raw files for someone who is in no stored data: in a rejected file, or as a name beside an id. */
async function findInFiles(scopes: readonly Scope[], subject: Subject) {
  const found = { hasRows: false, beside: [] as TeacherId[] };
  for (const scope of scopes) {
    for await (const { plan } of planFiles({ ...scope, subject })) {
      found.hasRows ||= plan.hasRows;
      found.beside = unique([...found.beside, ...(plan.beside ?? [])]);
    }
  }
  return found;
}

/** Rejects an id that is nobody's, with the near matches. */
export async function identify(scopes: readonly Scope[], typed: TeacherId): Promise<Omit<Erasure, keyof Scope>> {
  const { cells, ids, people } = await everyoneIn(scopes);
  const pending = await Promise.all(
    scopes.map(({ store, programme }) => store.artifacts.find(pendingErasureKey(programme, typed))),
  );
  const resumed = pending.flatMap((one) => one?.names ?? []);
  const own = [...namesOf(typed, people), ...resumed];
  const keys = new Set(own.map(teacherKey));
  const isOwn = (name: string) => keys.has(teacherKey(name));
  const names = unique([...ids.filter(isOwn), ...own]);
  const others = unique([...ids, ...people.flatMap(({ name, email }) => [name, email])]).filter(
    (name) => name && !isOwn(name),
  );
  const programmes = await Promise.all(
    scopes.map(async ({ store, programme }) =>
      currentProgramme(store.artifacts, await readProgrammeState(store.table, programme)),
    ),
  );
  const words = programmes.flatMap(({ likert = [], grades }) => (grades ? [...likert, grades] : likert));
  const subject = subjectOf(names, { others, words });
  const teams = cells.filter((cell) => ![cell, null].includes(subject.without(cell)));
  if (resumed.length > 0 || ids.some(isOwn)) return { subject, names, teams };
  const { hasRows, beside } = await findInFiles(scopes, subject);
  if (hasRows && beside.length === 0) return { subject, names, teams };

  const byName = nearTeachers(
    typed,
    people.map(({ name }) => name),
  );
  const near = unique([
    ...beside,
    ...nearTeachers(typed, ids),
    ...people.filter(({ name }) => byName.includes(name)).map(({ teacher }) => teacher),
  ]);
  const advice = near.length > 0 ? `Near matches: ${quoted(near)}.` : 'Give the id as "lectern scores" shows it.';
  throw new Rejection(`The teacher "${typed}" is found nowhere, and nothing was erased. ${advice}`);
}
