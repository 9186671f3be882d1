/** A whole semester as its people go through it. It runs in Chromium, and against the Lambda handler. */
import { expect } from 'vitest';
import { check, decide, upload } from './actions.ts';
import {
  CHAIR,
  commentOn,
  emailOf,
  idOf,
  OFFICE,
  REGISTRAR,
  RUDE_COMMENT,
  roster,
  sectionOf,
  survey,
  TEACHER,
} from './university.ts';

export const TERM = '2026-Fall';
export const REPLY = 'The room was moved twice <b>that</b> term.';
export const APPEAL = 'A colleague taught this section while I was on leave.';
const ANSWER = 'The timetable confirms it.';
const EXCLUSION = 'taught by someone else';
const REDACTED = 'The slides of the third week were good.';

const [KEPT, DISPUTED] = ['A', 'B'].map((letter) => `${sectionOf(TEACHER, letter)}, ${TERM}`);

const withAWord = (rows) => rows.with(2, { ...rows[2], clarity: 'splendid' });
const corrected = (rows) => rows.map((row) => (row.teacher === idOf(4) ? { ...row, clarity: 1 } : row));

async function sees(user, ...texts) {
  const page = await user.text();
  for (const text of texts) expect(page).toContain(text);
}

async function seesNo(user, ...texts) {
  const page = await user.text();
  for (const text of texts) expect(page).not.toContain(text);
}

/** Its steps, in order. `as(email)` gives a browser in which that person has signed in. */
export function semester(as) {
  let [office, registrar, teacher, chair] = [];
  return Object.entries({
    async 'leads the office from a first export to a first report'() {
      office = await as(OFFICE);
      await sees(office, 'Welcome to Lectern');
      await check(office, { 'survey.csv': survey(TERM) }, TERM);
      await sees(
        office,
        'The file can be used',
        '15 evaluations of 14 teachers',
        'Lectern drafted them from survey.csv',
      );
      await office.choose('comments');
      await office.press('Send');
      await sees(office, 'Nothing has been sent yet', '15 comments kept');
      await office.press('Send');
      await sees(office, 'Files scored', '15 of 15 evaluations have a score', 'Only the office can see them');
      await office.follow('Read the report');
      await sees(office, TERM);
    },

    async 'shows a registrar why a file is refused, and takes the correction'() {
      registrar = await as(REGISTRAR);
      await check(registrar, { 'survey.csv': survey(TERM, withAWord) }, TERM);
      await sees(registrar, 'The file cannot be used yet', 'row 4, column "clarity"', 'splendid');
      await upload(registrar, { 'survey.csv': survey(TERM, corrected) }, TERM);
      await sees(registrar, 'Files scored', '1 changed');
      await seesNo(registrar, idOf(4), 'Read the report');
      await upload(registrar, { 'staff.csv': roster() });
      await registrar.follow('Receipts');
      await sees(registrar, 'staff.csv', 'survey.csv');
    },

    async 'shows the office what the correction changed'() {
      await office.open('/p/default/runs');
      await office.follow(`${TERM}/survey.csv`);
      await sees(office, '0 added, 1 changed, 0 withdrawn', sectionOf(4));
    },

    async 'keeps a closed term from its teachers'() {
      await decide(office, TERM, 'Close the term', 'All files are in');
      await sees(office, 'Term closed');
      teacher = await as(emailOf(TEACHER));
      await sees(teacher, 'No results to show');
    },

    async 'puts abuse first for review, and lets the office redact it'() {
      await office.open('/');
      await sees(office, `${TERM} has 15 comments to review`);
      await office.follow('Review comments');
      expect(await office.text()).toMatch(/Hidden \(0\) What an idiot.{0,80}May be abusive/);
      await office.choose('Redact', RUDE_COMMENT);
      await office.fill('What the teacher sees', REDACTED, RUDE_COMMENT);
      await office.choose('Hide', commentOn(CHAIR, TERM));
      await office.press('Save this page’s decisions');
      await sees(office, 'No comment is left to review', 'Released (13)', 'Redacted (1)', 'Hidden (1)');
    },

    async 'shows the teacher their page once the term is released'() {
      await decide(office, TERM, 'Release the term', 'The comments are reviewed');
      await sees(office, 'The term is released');
      await teacher.open('/');
      await sees(teacher, sectionOf(TEACHER, 'B'), commentOn(TEACHER, TERM), REDACTED);
      await seesNo(teacher, 'idiot');
    },

    async 'takes a reply and an appeal'() {
      await teacher.follow(`Add a reply (${KEPT})`);
      await teacher.fill('Your reply', REPLY);
      await teacher.press('Save the reply');
      await teacher.follow(`Appeal (${DISPUTED})`);
      await teacher.fill('What is wrong?', APPEAL);
      await teacher.press('Send the appeal');
      await sees(teacher, REPLY, APPEAL, 'Waiting for the office');
    },

    async 'shows the chair the reply, and neither the appeal nor a comment'() {
      chair = await as(emailOf(CHAIR));
      await sees(chair, 'Botany', REPLY);
      await seesNo(chair, APPEAL, REDACTED, idOf(2));
      await chair.follow(idOf(TEACHER));
      await sees(chair, sectionOf(TEACHER, 'B'), REPLY);
      await seesNo(chair, APPEAL, REDACTED);
    },

    async 'excludes the section when the office upholds the appeal'() {
      await office.open('/');
      await sees(office, '1 appeal needs an answer');
      await office.follow('Answer');
      await office.follow(`${idOf(TEACHER)}, ${DISPUTED}`);
      await office.choose('Uphold it, and exclude');
      await office.fill('Answer', ANSWER);
      await office.fill('Reason for the exclusion', EXCLUSION);
      await office.press('Send the answer');
      await sees(office, 'Evaluation excluded', '0 added, 1 changed, 0 withdrawn');
    },

    async "changes the teacher's page and dossier"() {
      await teacher.open('/');
      await sees(teacher, 'Upheld and excluded', ANSWER, EXCLUSION, REPLY);
      await teacher.follow('My dossier');
      await sees(teacher, EXCLUSION, REPLY);
    },

    async "previews the teacher's view, and records who saw it"() {
      await office.open('/');
      await office.follow('Teachers');
      await office.follow(idOf(TEACHER));
      await office.follow('Preview as this teacher');
      await sees(office, `Preview: this is what ${idOf(TEACHER)} sees now`, EXCLUSION);
      await office.follow('End the preview');
      await office.follow('Access');
      await office.fill('A teacher’s id', idOf(TEACHER));
      await office.press('Show');
      await sees(
        office,
        `${emailOf(CHAIR)} viewed a dossier`,
        `${OFFICE} viewed a teacher’s page, in a preview`,
        `${emailOf(TEACHER)} appealed`,
      );
    },

    async 'lists each decision with its reason, and ends a session'() {
      await office.follow('History');
      await office.follow('Decisions');
      await sees(office, `${OFFICE} All files are in`, `${OFFICE} The comments are reviewed`, EXCLUSION, REGISTRAR);
      await office.follow('Access');
      await office.follow('Signed in now');
      await office.press(`Sign out ${emailOf(CHAIR)}`);
      await chair.open('/');
      await sees(chair, 'Use the account that you have at your university');
    },
  });
}
