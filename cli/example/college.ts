/** A generated college, whose course survey has a row for each student's response. */
import { Random } from '../../shared/numerics/random.ts';
import { clamp, mean } from '../../shared/numerics/stats.ts';
import type { ExportTable } from '../../shared/views/exports/table.ts';

export const TERMS = ['2025-Spring', '2025-Fall', '2026-Spring', '2026-Fall'];

const DEPARTMENTS = ['Biology', 'Economics', 'History', 'Mathematics'];
const TEACHERS = 72;
const ANSWERS = ['Strongly disagree', 'Disagree', 'Neutral', 'Agree', 'Strongly agree'];
/** Each question, with what a pleased student and a displeased one may write. */
const QUESTIONS = [
  ['The instructor explained ideas clearly', 'The worked examples made hard ideas clear.', 'I often lost the thread.'],
  ['The classes were well organised', 'Every week had a clear plan.', 'The readings came too late to prepare.'],
  ['Feedback on my work was useful', 'The notes on my drafts helped a lot.', 'Marks came back without any comments.'],
  ['I felt able to ask questions', 'Questions were always welcome.', 'There was never time for questions.'],
  ['The course made me want to learn more', 'I will take the next course too.', 'More real cases would help.'],
];
const UNKIND = 'The lecturer is an idiot.';
const HEADERS = [
  'Instructor ID',
  'Course',
  'Department',
  'Enrolled',
  ...QUESTIONS.map(([text]) => text),
  'Overall',
  'Comments',
];

const teachers = Array.from({ length: TEACHERS }, (_, i) => {
  const random = new Random(i, 'teacher');
  const department = DEPARTMENTS[i % DEPARTMENTS.length];
  const level = 4 + 0.4 * random.normal() - 0.08 * (i % DEPARTMENTS.length);
  return {
    id: `T${String(i + 1).padStart(4, '0')}`,
    department,
    skills: QUESTIONS.map(() => level + 0.25 * random.normal()),
    courses: Array.from({ length: 2 - (i % 3 === 2 ? 1 : 0) }, (_, k) => ({
      name: `${department.slice(0, 3).toUpperCase()}${100 * (k + 1) + Math.floor(i / DEPARTMENTS.length) + 1}`,
      size: 10 * 2 ** (3 * random.uniform()),
    })),
  };
});

function response(levels: number[], random: Random): (string | number)[] {
  const mood = 0.6 * random.normal();
  const answer = (level: number) => clamp(Math.round(level + mood + 0.55 * random.normal()), 1, ANSWERS.length);
  const answers = levels.map(answer);
  const [subject, draw] = [random.below(QUESTIONS.length), random.uniform()];
  const comment = draw < 0.002 ? UNKIND : draw < 0.08 ? QUESTIONS[subject][answers[subject] >= 4 ? 1 : 2] : '';
  return [...answers.map((value) => ANSWERS[value - 1]), answer(mean(levels)), comment];
}

export function surveyExport(term: string): ExportTable {
  const rows = teachers.flatMap(({ id, department, skills, courses }) => {
    const random = new Random(0, `${term} ${id}`);
    const form = 0.1 * random.normal();
    return courses.flatMap(({ name, size }) => {
      const enrolled = Math.round(size * (0.85 + 0.3 * random.uniform()));
      const shift = form + 0.15 * random.normal() - 0.14 * Math.log2(enrolled / 30);
      const levels = skills.map((skill) => skill + shift);
      const responses = Math.round(enrolled * (0.35 + 0.4 * random.uniform()));
      return Array.from({ length: responses }, () => [id, name, department, enrolled, ...response(levels, random)]);
    });
  });
  return [HEADERS, ...rows];
}

/** The same export with one overall answer typed twice, as 44. */
export function withTypo(survey: ExportTable): ExportTable {
  const row = 17;
  return survey.with(row, survey[row].with(HEADERS.indexOf('Overall'), 44));
}

/** The first teacher of each department chairs it. */
export function staffRoster(): ExportTable {
  const rows = teachers.map(({ id, department }, i) => [
    id,
    `${id.toLowerCase()}@example.edu`,
    department,
    i < DEPARTMENTS.length ? 'yes' : '',
  ]);
  return [['Instructor ID', 'Email', 'Department', 'Chair'], ...rows];
}
