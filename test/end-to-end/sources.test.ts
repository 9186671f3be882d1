import { describe, expect, it } from 'vitest';
import { reviewComments } from '../../shared/app/operations/review-comments.ts';
import { commentsForReview, releasedComments } from '../../shared/app/queries/comments.ts';
import { personByEmail } from '../../shared/app/queries/roster.ts';
import { office, TERM } from '../support/office.ts';
import { emailOf, officeFiles } from '../support/office-files.ts';
import { teacherId, termRows, toCsv } from '../support/term-file.ts';

const { files, merged } = officeFiles();

describe("an office's files", () => {
  it.each([
    ['survey.csv', 'panel.csv', 'observations.csv', 'staff.csv'],
    ['observations.csv', 'staff.csv', 'survey.csv', 'panel.csv'],
    ['staff.csv', 'panel.csv', 'survey.csv', 'observations.csv'],
  ])('give the scores of the merged table in the order %s, %s, %s, %s', async (...order) => {
    const apart = await office();
    for (const name of order) expect((await apart.send({ [name]: files[name] })).status).toMatch(/published|accepted/);
    const scores = await apart.scores();
    const together = await office();
    await together.send({ merged });
    expect(scores).toEqual(await together.scores());
    expect(scores.map(({ method }) => method)).toEqual(Array(50).fill('linear'));
  });

  it('are different sources even under one name', async () => {
    const { send, scores } = await office();
    await send({ 'export.csv': files['survey.csv'] });
    await send({ 'export.csv': files['observations.csv'] });
    expect(await scores()).toHaveLength(50);
  });

  it('say who is who, as of the latest roster', async () => {
    const { send, store, head } = await office();
    const chairsOf = async (email) => (await personByEmail(store, await head(), email))?.chairs;
    await send({ 'staff.csv': files['staff.csv'] });
    expect([await chairsOf(emailOf(1).toUpperCase()), await chairsOf('nobody@example.edu')]).toEqual([
      ['Arts'],
      undefined,
    ]);
    await send({ 'new-chair.csv': `teacher,email,department,chair\n${teacherId(3)},${emailOf(4)},Arts,yes\n` });
    expect([await chairsOf(emailOf(1)), await chairsOf(emailOf(4))]).toEqual([[], undefined]);
  });
});

describe('a questionnaire that changes', () => {
  async function history(renamed, yaml) {
    const { send, scores } = await office(`search: { models: [linear] }\n${yaml}`);
    const term = (seed, rated, change) => toCsv(termRows({ seed, rated, teachers: 40 }).map(change));
    const terms = {
      '2025-Spring': term(1, true, (row) => row),
      '2025-Fall': term(2, true, (row) => ({ ...row, humour: row.pace })),
      '2026-Spring': term(3, false, ({ support, ...row }) => ({ ...row, humour: row.pace })),
      '2026-Fall': term(4, false, ({ support, clarity, ...row }) => ({ ...row, [renamed]: clarity })),
    };
    for (const [name, content] of Object.entries(terms)) {
      expect(await send({ 'survey.csv': content }, name)).toMatchObject({ status: 'published', method: 'linear' });
    }
    return scores();
  }

  it('runs term by term, and an alias gives the scores of no renaming', async () => {
    const aliased = await history('Well explained', 'questions: { clarity: { aliases: [Well explained] } }');
    expect(aliased).toEqual(await history('clarity', ''));
    expect(aliased.filter(({ score }) => score !== null)).toHaveLength(160);
  });
});

describe('comments', () => {
  it('reach a teacher only as the office released them, through later runs', async () => {
    const { send, store, head, programme } = await office();
    await send({ 'survey.csv': files['survey.csv'].replace('remark 3B here', 'what an idiot') });
    const teachers = [1, 3, 8].map(teacherId);
    const shown = async () => (await releasedComments(store, await head(), TERM, teachers)).map(({ text }) => text);
    const review = (...actions) => reviewComments(store, { programme, by: 'tester', term: TERM, actions });
    const { comments, counts } = await commentsForReview(store, await head(), TERM, { limit: 3 });
    const [abusive, naming, plain] = comments;
    expect([comments.map(({ flags }) => flags), counts.pending, await shown()]).toEqual([
      [['abuse'], ['name'], []],
      50,
      [],
    ]);

    await expect(review({ id: plain.id, action: 'release' }, { id: 'none', action: 'hide' })).rejects.toThrow(
      /no comment "none"/,
    );
    expect(await shown()).toEqual([]);
    await review(
      { id: abusive.id, action: 'hide' },
      { id: naming.id, action: 'redact', text: 'Clear' },
      { id: plain.id, action: 'release' },
    );
    await send({ 'observations.csv': files['observations.csv'] });
    expect(await shown()).toEqual(['remark 1A here', 'Clear']);
    await send({ 'survey.csv': files['survey.csv'].replace('remark 1A here', 'unreviewed words') });
    expect(await shown()).toEqual(['Clear']);
  });
});
