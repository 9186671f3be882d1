/** A generated university, in which every text that must stay private is easy to spot. */
import { Random } from '../../../shared/numerics/random.ts';
import { toCsv } from '../../support/term-file.ts';

export const OFFICE = 'office@example.edu';
export const REGISTRAR = 'registrar@example.edu';
export const STAFF = { office: [OFFICE], registrars: [{ email: REGISTRAR, programme: 'default' }] };

const TEACHERS = 14;
const STUDENTS = 8;

export const idOf = (number) => `T${String(number).padStart(4, '0')}`;
export const emailOf = (number) => `${idOf(number).toLowerCase()}@example.edu`;
export const departmentOf = (number) => (number % 2 ? 'Botany' : 'Drama');
export const sectionOf = (number, letter = 'A') => `SEC${idOf(number)}${letter}`;
export const commentOn = (number, term) =>
  `The worked examples in the class of code ${number}x${term} helped me to follow.`;
export const RUDE_COMMENT = 'What an idiot, although the slides of the third week were good.';

/** Botany has the odd numbers, and Drama the even ones. */
export const [TEACHER, COLLEAGUE, CHAIR, OTHER_CHAIR] = [1, 3, 5, 2];

const everyone = Array.from({ length: TEACHERS }, (_, i) => i + 1);

export function roster({ without = [], chairs = [CHAIR, OTHER_CHAIR] } = {}) {
  const listed = everyone.filter((number) => !without.includes(number));
  return toCsv(
    listed.map((number) => ({
      teacher: idOf(number),
      email: emailOf(number),
      department: departmentOf(number),
      chair: chairs.includes(number) ? departmentOf(number) : '',
    })),
  );
}

/** A row for each student. The first teacher has two sections. `change` may edit the rows. */
export function survey(term, change = (rows) => rows) {
  const random = new Random(1, term);
  const classes = [...everyone.map((number) => [number, 'A']), [TEACHER, 'B']];
  const rows = classes.flatMap(([number, letter]) => {
    const level = 3.7 + 0.5 * random.normal();
    const answer = () => Math.min(5, Math.max(1, Math.round(level + 0.8 * random.normal())));
    const comments = letter === 'A' ? [commentOn(number, term), number === TEACHER ? RUDE_COMMENT : ''] : [];
    return Array.from({ length: STUDENTS }, (_, student) => ({
      teacher: idOf(number),
      section: sectionOf(number, letter),
      department: departmentOf(number),
      clarity: answer(),
      feedback: answer(),
      pace: answer(),
      comments: `"${comments[student] ?? ''}"`,
    }));
  });
  return toCsv(change(rows));
}

export const SETTINGS = 'columns:\n  comments: [comments]\n';
