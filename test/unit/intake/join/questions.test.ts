import { describe, expect, it } from 'vitest';
import { matchQuestions, questionStem } from '../../../../shared/domain/programme/question.ts';
import { stackTerms } from '../../../../shared/intake/join/stack.ts';
import { join, lines, namesIn, programmeOf } from './support.ts';

/** Joins each term's one file alone, and stacks the terms. */
async function history(files, yaml = '') {
  const terms = [];
  for (const [term, content] of Object.entries(files)) terms.push((await join({ content }, yaml, term)).dataset);
  return { dataset: stackTerms(terms, programmeOf(yaml)) };
}

describe('a header', () => {
  it.each([
    ['3: Pace', 'Pace'],
    ['Q12. The pace', 'The pace'],
    ['2b) Pace', 'Pace'],
    ['1.2 Pace', 'Pace'],
    ['Q3_pace', 'pace'],
    ['Q3', 'Q3'],
    ['Q1_1', 'Q1_1'],
    ['3D printing', '3D printing'],
    ['2024 results', '2024 results'],
  ])('%j has the stem %j', (header, stem) => {
    expect(questionStem(header)).toBe(stem);
  });

  it('matches under another number only if its words are its own', () => {
    expect(matchQuestions(['1: Pace', 'CLARITY', 'Q1 Score', 'Q2 Score'], ['Q3 Score', 'clarity', '2: Pace'])).toEqual([
      2, 1, -1, -1,
    ]);
  });
});

describe('a changing questionnaire', () => {
  it('keeps the history of added, dropped and renamed questions', async () => {
    const stacked = await history(
      {
        '2025-Fall': 'teacher,clarity,pace,humour\nT1,4.5,3.5,2.5\n',
        '2026-Spring': 'teacher,Clear explanations,pace,feedback\nT1,4.4,3.4,1.4\n',
      },
      'questions:\n  clarity: { label: Explains clearly, aliases: [Clear explanations] }\n  pace: Pace of the course',
    );
    expect(stacked.dataset.indicators.map(({ name, label }) => label ?? name)).toEqual([
      'Explains clearly',
      'feedback',
      'humour',
      'Pace of the course',
    ]);
    expect(lines(stacked)).toEqual(['T1: 4.5,,2.5,3.5 -> null', 'T1: 4.4,1.4,,3.4 -> null']);
  });

  it('follows renumbered questions by their words', async () => {
    const stacked = await history({
      2025: 'teacher,1: Clarity,2: Pace\nT1,4.5,3.5\n',
      2026: 'teacher,1: Pace,2: Clarity\nT1,3.4,4.4\n',
    });
    expect(lines(stacked)).toEqual(['T1: 4.5,3.5 -> null', 'T1: 4.4,3.4 -> null']);
  });

  it('follows bare numbers by the terms in which they held', async () => {
    const yaml = `questions:
      clarity: { aliases: [{ header: Q1, until: 2025-Fall }, { header: Q2, from: 2026-Spring }] }
      pace: { aliases: [{ header: Q2, until: 2025-Fall }, { header: Q1, from: 2026-Spring }] }`;
    const stacked = await history(
      { 'Fall 2025': 'teacher,Q1,Q2\nT1,4.5,3.5\n', 'Fall 2026': 'teacher,Q1,Q2\nT1,3.4,4.4\n' },
      yaml,
    );
    expect([namesIn(stacked), lines(stacked)]).toEqual([
      ['clarity', 'pace'],
      ['T1: 4.5,3.5 -> null', 'T1: 4.4,3.4 -> null'],
    ]);
  });

  it('leaves a question out of the terms outside its period, and says so', async () => {
    const joined = await join(
      { survey: 'teacher,clarity,humour\nT1,4.5,2.5\n' },
      'questions: { humour: { until: 2026-Spring } }',
    );
    expect([namesIn(joined), joined.notes[0]]).toEqual([
      ['clarity'],
      expect.stringMatching(/Not used in 2026-Fall.*"humour"/),
    ]);
  });

  it("reads a file that has both of a question's headers", async () => {
    const joined = await join(
      { survey: 'teacher,old,pace\nT1,4.5,\nT2,,3.5\n' },
      'questions: { pace: { aliases: old } }',
    );
    expect(lines(joined)).toEqual(['T1: 4.5 -> null', 'T2: 3.5 -> null']);
  });

  it.each([
    ['questions: { a: { aliases: b } }', /"a", "b" are the same question, "a", but a row answers them differently/],
    ['questions: { x: { aliases: a }, y: { aliases: a } }', /stands for both "x", "y"/],
    ['questions: { a: { from: Pilot } }', /not known whether "Pilot" comes before "2026-Fall"/],
  ])('refuses %s', async (yaml, cause) => {
    await expect(join({ survey: 'teacher,a,b\nT1,4.5,3.5\n' }, yaml)).rejects.toThrow(cause);
  });

  it("adds up its terms' withheld evaluations in one note", async () => {
    const term = 'teacher,responses,a\nT1,2,4.5\nT2,20,3.5\n';
    const { dataset } = await history({ 2025: term, 2026: term });
    expect(dataset.notes.filter((note) => note.startsWith('No score'))).toEqual([
      'No score for 2 evaluations: fewer than 5 responses.',
    ]);
  });

  it("never stacks students' ratings on a panel's", async () => {
    const stacked = await history({
      2025: 'teacher,responses,a,overall\nT1,20,4.5,4.5\n',
      2026: 'teacher,a,overall\nT1,4.5,90\n',
    });
    expect([stacked.dataset.ratedBy, lines(stacked)]).toEqual(['panel', ['T1: 4.5 -> null', 'T1: 4.5 -> 90']]);
  });
});
