import { nameKey, wordsOf } from '../../domain/common/names.ts';
import { likelyRole, likelyTeacher } from './likely-headers.ts';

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
  enrolled: keys(
    'enrolled, enrolment, enrollment, students enrolled, number enrolled, invited, students invited, number invited, number of students invited, class size',
  ),
  rating: keys('overall, overall rating, overall score, overall grade'),
  expert: keys('expert, expert id, expert name, rater, rater id, reviewer, observer, assessor, judge'),
  question: keys(
    'question, question id, question code, item, item id, indicator, criterion, metric, variable, question text, questions, prompt, statement',
  ),
  value: keys('value, answer, response, score, mean, average, rating, result'),
  crossList: keys('cross list, cross list id, cross list group, cross listed group, xlist, xlist id'),
};

/** The usual headers of a roster's own columns. In any other file, a name or an email is a student's. */
export const ROSTER_HEADERS = {
  name: keys('name, full name, teacher name, display name, 姓名'),
  email: keys('email, email address, mail, teacher email, work email, 邮箱'),
  chair: keys('chair, chairs, chair of, is chair, department chair, head of department, head, head of'),
};
export const FREQUENCY_HEADERS = keys('count, frequency, freq, answer count');
export const SURNAME = /(^| )(last ?name|surname|family ?name|lname|nachname)$/;
export const FIRST_NAME = /(^| )(first ?name|given ?names?|forename|fname|vorname)$/;

export const SEMESTER_HEADERS = keys('semester, semester code, academic term, academic period, period, quarter, 学期');
export const YEAR_HEADERS = keys('academic year, year, 学年, 年度');
export const COURSE_HEADERS = keys(
  'course code, course id, course number, course, course name, course title, crse, class, class id, class name, module, subject, 课程',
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
export const LIKELY_ROLE = 'looks like the column for';
export const ID = 'an id';
export const SYSTEM = 'a record of the survey system';
const DATE = 'a date';
const STATISTIC = 'a statistic of another column';
export const PERSONAL = 'a personal attribute';

/** Ends a header of any length, since a whole question may stand before it. */
const STATISTIC_SUFFIX =
  /. (sd|std|stdev|std dev|stddev|standard deviation|std err(or)?|n|pct valid|valid n)$|(^| )percentile$|(^| )(dept|department|college|school|university|campus|division) (mean|avg|average|median)$/;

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
    /(^| )(gender|sex|male|female|age|race|racial|ethnic|ethnicity|minority|nationality|citizenship|religion|disability|disabled|marital|married|pregnant|pregnancy|birth|birthday|birthdate|birthyear|born|dob|salary|tenure|tenured|veteran|native|beauty|bty|caste|sexual|geschlecht|alter|sexe|edad)( |$)|^(academic )?rank$|性别|年龄|民族/,
  ],
  [
    'describes the course or the student',
    /(^| )(type|category|campus|room|building|credits?|cohort|major|repeat|gpa)$|^gpa |^(expected|average|avg) grade|^(avg |average )?grade (expected|received)$|^(course )?level$|^(faculty|school|college|division|group|programme|program|language)$/,
  ],
  ['a place on the map', /(^| )(latitude|longitude)$|^(lat|lon|lng)$/],
  [
    SYSTEM,
    /^(version|wave|batch|page|weight|flag|sort|order)$|^(sort|display|row|question|item) (order|key|index)$|^(time (spent|taken)|duration|elapsed)( |$)|(^| )flag$/,
  ],
  [
    STATISTIC,
    /^(sd|std|stdev)\b|^standard deviation$|^(\S+ )?(variance|se)$|^(resp|response|participation|return|completion) (rate|ratio|percent|pct)$|(^| )(pct|perc|percent) (respond|return|eval)\w*$/,
  ],
];

/** Why a column with this header is no indicator unless the programme lists it. */
export function reasonAgainst(header: string): string | undefined {
  const key = nameKey(header);
  if (/^(column\d+)?$/.test(key)) return 'has no header';
  if (key === '#' || likelyTeacher([header])) return ID;
  if (SURVEY_SYSTEM.includes(key)) return SYSTEM;
  if (COURSE_HEADERS.includes(key)) return 'names the course';
  if ([...SEMESTER_HEADERS, ...YEAR_HEADERS].includes(key)) return DATE;
  const words = wordsOf(header);
  if (STATISTIC_SUFFIX.test(words.join(' '))) return STATISTIC;
  const role = likelyRole(header);
  if (role) return `${LIKELY_ROLE} ${role}`;
  if (words.length > MOST_WORDS_IN_A_LABEL)
    return /\b(your|how old) (age|gender|are you)\b/i.test(header) ? PERSONAL : undefined;
  return LABELS.find(([, pattern]) => pattern.test(words.join(' ')))?.[0];
}

/** Whether a column holds ids, dates or private text, whose distinct values would fill memory and are never used. */
export function isUnneededText(header: string, headers: string[]): boolean {
  const key = nameKey(header);
  if (Object.values(USUAL_HEADERS).some((usual) => usual.includes(key)) || likelyTeacher([header])) return false;
  const words = wordsOf(header).join(' ');
  if (likelyRole(header) || SURNAME.test(words) || FIRST_NAME.test(words)) return false;
  if (RESPONDENT_HEADERS.includes(key) && headers.some((name) => USUAL_HEADERS.question.includes(nameKey(name))))
    return false;
  return [PRIVATE, ID, DATE].includes(reasonAgainst(header) ?? '');
}
