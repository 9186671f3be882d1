import { Random } from '../../shared/numerics/random.ts';
import { teacherId, toCsv } from './term-file.ts';

export const OFFICE_PROGRAMME =
  'scale: [1, 5]\ncolumns: { audit: [gender], comments: [remarks] }\nsearch: { models: [linear] }\n';

export const nameOf = (number) => `Given${number} Family${number}X`;
export const emailOf = (number) => `staff${number}x@example.edu`;

/**
 * A generated office's four files for one term, and the same data as one table. Every fourth teacher has two
 * sections, two are not observed, and every fifth is not rated. The observers and the panel each name a stranger.
 */
export function officeFiles({ teachers = 40, seed = 1 } = {}) {
  const random = new Random(seed, 'office files');
  const near = (level, spread) => Number(Math.min(5, Math.max(1, level + spread * random.normal())).toFixed(2));
  const staff = Array.from({ length: teachers }, (_, i) => {
    const [number, level] = [i + 1, near(3.4, 0.5)];
    const sections = (number % 4 === 3 ? ['A', 'B'] : ['A']).map((section) => ({
      section,
      responses: 10 + random.below(30),
      clarity: near(level, 0.2),
      pace: near(level, 0.3),
      remarks: number === 8 ? `Clearer than ${nameOf(7)} (${teacherId(7)})` : `remark ${number}${section} here`,
    }));
    return {
      teacher: teacherId(number),
      sections,
      observed: { rapport: number > teachers - 2 ? '' : near(level, 0.3) },
      rated: { overall: number % 5 === 0 ? '' : near(level, 0.1) },
      listed: { department: number % 2 ? 'Arts' : 'Science', gender: number % 3 ? 'f' : 'm' },
      contact: { name: nameOf(number), email: emailOf(number), chair: number <= 2 ? 'yes' : '' },
    };
  });
  const sheet = (part, stranger) =>
    toCsv([
      ...staff.filter((one) => Object.values(one[part])[0]).map((one) => ({ teacher: one.teacher, ...one[part] })),
      stranger,
    ]);
  const perSection = (rest) =>
    toCsv(staff.flatMap((one) => one.sections.map((row) => ({ teacher: one.teacher, ...row, ...rest(one) }))));
  return {
    files: {
      'survey.csv': perSection(() => ({})),
      'observations.csv': sheet('observed', { teacher: 'UNSEEN1', rapport: 3.5 }),
      'panel.csv': sheet('rated', { teacher: 'UNSEEN2', overall: 3.5 }),
      'staff.csv': toCsv(staff.map((one) => ({ teacher: one.teacher, ...one.contact, ...one.listed }))),
    },
    merged: perSection((one) => ({ ...one.observed, ...one.rated, ...one.listed })),
  };
}
