/** Who is on today's roster. */
import { emailKey, type Person } from '../../domain/roster.ts';
import { type TeacherId, type TeacherKey, teacherKey } from '../../domain/teacher.ts';
import { rosterInForce } from '../../intake/join/rosters.ts';
import type { ProgrammeState } from '../../store/programme-state.ts';
import type { Store } from '../../store/store.ts';
import { currentProgramme, rosterDrops } from './programmes.ts';

type Readable = Pick<Store, 'artifacts'>;

interface Directory {
  byTeacher: Map<TeacherKey, Person>;
  byEmail: Map<string, Person[]>;
}

/** Each programme's roster is read once for each revision of its state, which every decision and erasure raises. */
const cache = new WeakMap<object, Map<string, { revision: number; directory: Directory }>>();

async function directoryOf({ artifacts }: Readable, state: ProgrammeState): Promise<Directory> {
  const programmes = cache.getOrInsert(artifacts.objects, new Map());
  const known = programmes.get(state.programme);
  if (known?.revision === state.revision) return known.directory;
  const { people } = rosterInForce(await rosterDrops(artifacts, state), await currentProgramme(artifacts, state));
  const directory = {
    byTeacher: new Map(people.map((person) => [teacherKey(person.teacher), person])),
    byEmail: Map.groupBy(
      people.filter(({ email }) => email),
      ({ email }) => emailKey(email),
    ),
  };
  programmes.set(state.programme, { revision: state.revision, directory });
  return directory;
}

/** The person with this verified email, and the departments that they chair. An email that two share gives nobody. */
export async function personByEmail(
  store: Readable,
  state: ProgrammeState,
  email: string,
): Promise<Person | undefined> {
  const found = (await directoryOf(store, state)).byEmail.get(emailKey(email));
  return found?.length === 1 ? found[0] : undefined;
}

/** Those of these teachers who are on the roster, or else everyone on it. */
export async function peopleOf(
  store: Readable,
  state: ProgrammeState,
  teachers?: readonly TeacherId[],
): Promise<Person[]> {
  const { byTeacher } = await directoryOf(store, state);
  return teachers?.flatMap((teacher) => byTeacher.get(teacherKey(teacher)) ?? []) ?? [...byTeacher.values()];
}
