/** Headers that suggest a role. `init` drafts the role; a run only keeps such a column from being an indicator. */
import { nameKey, wordsOf } from '../../domain/common/names.ts';

const COUNT = '((total|number|num|no|nb|nr|n|count)( of)? )?';
const FORMS = '(forms?|surveys?|evals?|evaluations?|responses?|feedbacks?|questionnaires?|students?)';

/** Tested against a header's words. The spaces are for the reader: FORMSBACK and Forms back both fit. */
const LIKELY = {
  responses: new RegExp(
    `^${COUNT}(${FORMS} (back|returned|received|completed|submitted|responded|responding|given|made)|responses|respondents|responded|returned|evals|evaluations|resp|completed ${FORMS})( count| total)?$|^(total|number|num|n) (completed|submitted)$|^(response|eval|respondent) count$|^(number of|num|n) answers$|^(sample( size)?|rücklauf|参评人数|评价人数)$`,
  ),
  enrolled: new RegExp(
    `^${COUNT}((${FORMS}|course|class|section) )?(invited|invitations|enroll?(ed|ment)?|requested|registered|configured|eligible|possible|headcount)( students| count| total)?$|^${COUNT}students$|^(class|section|course|group) size$|^(survey )?population$|^(选课人数|应评人数)$`,
  ),
  section:
    /^((class|course) )?(sec|sect|section)( (id|code|no|nbr|num|number|name))?$|^group (code|id)$|^(crn|class (nbr|number|code)|offering( id)?|教学班|班级)$/,
  course:
    /^(crse|crs|course|catalog|catalogue|module)( (id|code|no|nbr|num|number))?$|^(kurs|cours|curso|课程(代码|编号|名称)?)$/,
  subject: /^(subj|subject)( code| area)?$/,
  term: /^(year ?term|term ?year|strm|qtr|academic session|(term|semester) (descr?|description)|学年学期)$/,
  department: /^\p{L}{0,8}(dept|department)( (id|code|name))?$|^(academic unit|院系|学院)$/u,
};

export type LikelyRole = keyof typeof LIKELY;

const UNSPACED = Object.entries(LIKELY).map(
  ([role, { source, flags }]) => [role as LikelyRole, new RegExp(source.replaceAll(' ', ''), flags)] as const,
);

export function likelyRole(header: string): LikelyRole | undefined {
  const letters = wordsOf(header).join('');
  return UNSPACED.find(([, pattern]) => pattern.test(letters))?.[0];
}

export function mentionsTeacher(header: string): boolean {
  return wordsOf(header).some((word) => TEACHER_WORDS.includes(word) || /^(faculty|instr|prof|ta)$/.test(word));
}

const TEACHER_WORDS = [
  'teacher',
  'instructor',
  'lecturer',
  'professor',
  'tutor',
  'dozent',
  'enseignant',
  'docente',
  'profesor',
];
const letters = (word: string) => [...word].sort().join('');

/** The header that most likely names the teacher, even with two letters swapped. Ids come before names. */
export function likelyTeacher(headers: readonly string[]): string | undefined {
  const likely = headers.filter((header) => {
    const stem = nameKey(header).replace(/(id|code|number|no|name|fullname)$/, '');
    if (/^(instr|prof|trainer|staff|employee|facultymember|(任课)?教师(姓名|编号|工号)?|工号)$/.test(stem)) return true;
    return (
      (/^(faculty|inst|ta)$/.test(stem) && nameKey(header) !== stem) ||
      TEACHER_WORDS.some((word) => letters(word) === letters(stem))
    );
  });
  return likely.find((header) => !/name|姓名/i.test(header)) ?? likely[0];
}
