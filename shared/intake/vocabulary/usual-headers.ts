import { nameKey, wordsOf } from '../../domain/common/names.ts';

const keys = (names: string) => names.split(', ').map(nameKey);

/** The headers that give a column its role when the programme names none, in order of preference. */
export const USUAL_HEADERS = {
  teacher: keys('teacher, teacher id, teacher code, teacher name'),
  section: keys('section, section id, section code, section number, section no'),
  term: keys('term, term code, term id, term name'),
  department: keys('department, dept, department name, department code'),
  responses: keys(
    'responses, respondents, number of responses, number of respondents, response count, responses received, n responses, num responses, no of responses, total responses, # responses, # of responses, n',
  ),
  enrolled: keys('enrolled, enrolment, enrollment, students enrolled, number enrolled, invited, class size'),
  rating: keys('overall, overall rating, overall score, overall grade'),
  expert: keys('expert, expert id, expert name, rater, rater id, reviewer, observer, assessor, judge'),
  question: keys(
    'question, question id, question code, item, item id, indicator, criterion, metric, variable, question text',
  ),
  value: keys('value, answer, response, score, mean, average, rating, result'),
};

export const SEMESTER_HEADERS = keys('semester, semester code, academic term, academic period, period, quarter, 学期');
export const YEAR_HEADERS = keys('academic year, year, 学年, 年度');
export const COURSE_HEADERS = keys(
  'course code, course id, course number, course, course name, course title, class, class id, module, subject, 课程',
);
export const RESPONDENT_HEADERS = keys('response id, respondent id, respondent, submission id, student id, student');
/** One rating column per expert: overall_1, Expert 2, overall (rater B). */
export const PANEL_HEADER =
  /^(overall |rating )?(expert|rater|reviewer|judge) (\d+|[a-z])( overall| rating)?$|^overall \d+$/;

const SURVEY_SYSTEM = keys(
  'status, response type, progress, finished, duration, duration (in seconds), external reference, external data reference, distribution channel, user language, location latitude, location longitude, Q_RecaptchaScore, total points',
);
/** Longer headers are questions, which may well mention time, names or gender. */
const MOST_WORDS_IN_A_LABEL = 4;

export const PRIVATE = 'may identify a student';
export const ID = 'an id';
export const SYSTEM = 'a record of the survey system';
const DATE = 'a date';
export const PERSONAL = 'a personal attribute';

/** Tested against a header's words, joined by spaces. */
const LABELS: [reason: string, pattern: RegExp][] = [
  [
    PRIVATE,
    /(^| )(name|surname|username|e ?mail|address|ip|phone|mobile|zip|zipcode|postcode|comments?|remarks?)( \d+)?$|姓名|邮箱|电话/,
  ],
  [
    ID,
    /(^| )(id|uid|uuid|guid|no|nr|num|number|code|crn|ssn|key|token|barcode)$|^id |^(matric|matriculation|roll)$|^(student|staff|employee|user|response|respondent|record|course|class|empl|net)id$|^(student|respondent|row|record|serial|seq|index|unnamed \d+)$|编号|工号|学号|序号/,
  ],
  [
    DATE,
    /(?<!up to)(^| )date$|^date\b|timestamp|datetime|^(time|month|day|week|year|semester)$|^(created|updated|submitted|started|completed|modified)( at| on)?$|^(start|end|completion|submission|submit|modified) time$|(?<!per|this|last|a)(^| )year$|^year of|日期/,
  ],
  [
    PERSONAL,
    /(^| )(gender|sex|male|female|age|race|racial|ethnic|ethnicity|minority|nationality|citizenship|religion|disability|disabled|marital|married|pregnant|pregnancy|birth|birthday|birthdate|birthyear|born|dob|salary|tenure|tenured|veteran|native|beauty|caste|sexual|geschlecht|alter|sexe|edad)( |$)|^(academic )?rank$|性别|年龄|民族/,
  ],
  [
    'describes the course or the student',
    /(^| )(type|category|campus|room|building|credits?|cohort|major|repeat|gpa)$|^expected grade$|^(course )?level$|^(faculty|school|college|division|group|programme|program|language)$/,
  ],
  [
    'a statistic of another column',
    /. (sd|std|stdev|std dev|stddev|standard deviation|n)$|^(sd|std|stdev)\b|(^| )percentile$|^(response|participation|return) (rate|percent)$/,
  ],
];

/** Why a column with this header is no indicator unless the programme lists it. */
export function reasonAgainst(header: string): string | undefined {
  const key = nameKey(header);
  if (key === '') return 'has no header';
  if (key === '#' || likelyTeacher([header])) return ID;
  if (SURVEY_SYSTEM.includes(key)) return SYSTEM;
  if (COURSE_HEADERS.includes(key)) return 'names the course';
  if ([...SEMESTER_HEADERS, ...YEAR_HEADERS].includes(key)) return DATE;
  const words = wordsOf(header);
  if (words.length > MOST_WORDS_IN_A_LABEL)
    return /\b(your|how old) (age|gender|are you)\b/i.test(header) ? PERSONAL : undefined;
  return LABELS.find(([, pattern]) => pattern.test(words.join(' ')))?.[0];
}

/** Whether a column holds ids, dates or private text, whose distinct values would fill memory and are never used. */
export function isUnneededText(header: string, headers: string[]): boolean {
  const key = nameKey(header);
  if (Object.values(USUAL_HEADERS).some((usual) => usual.includes(key)) || likelyTeacher([header])) return false;
  if (RESPONDENT_HEADERS.includes(key) && headers.some((name) => USUAL_HEADERS.question.includes(nameKey(name))))
    return false;
  return [PRIVATE, ID, DATE].includes(reasonAgainst(header) ?? '');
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
    if (/^(instr|prof|staff|employee|facultymember|(任课)?教师(姓名|编号|工号)?|工号)$/.test(stem)) return true;
    return (
      (stem === 'faculty' && nameKey(header) !== stem) || TEACHER_WORDS.some((word) => letters(word) === letters(stem))
    );
  });
  return likely.find((header) => !/name|姓名/i.test(header)) ?? likely[0];
}
