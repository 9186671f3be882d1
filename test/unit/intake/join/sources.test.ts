import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { joinTerm } from '../../../../shared/intake/join/join-term.ts';
import { isSameSource } from '../../../../shared/intake/join/sources.ts';
import { acceptedReceipt } from '../../../../shared/views/text/receipt.ts';
import { essence, TERM } from '../support.ts';
import { dropsOf, join, lines, namesIn, programmeOf } from './support.ts';

const SURVEY =
  'teacher,section,responses,clarity,pace\nT1,A,20,4.5,3.5\nT1,B,30,4.1,3.1\nT2,A,10,3.5,2.5\nT3,01,12,2.5,4.5\n';
const OBSERVED = 'teacher,rapport\nT1,4.2\nT2,3.2\n';
const RATINGS = 'teacher,overall\nT1,4.4\nT3,3.3\n';

describe('several sources', () => {
  it('give the table that was merged beforehand, in any order', async () => {
    const value = fc.integer({ min: 11, max: 49 }).map((tenths) => tenths / 10 + 0.01);
    const teacher = fc.record({
      sections: fc.array(fc.tuple(fc.integer({ min: 5, max: 60 }), value, value), { minLength: 1, maxLength: 3 }),
      rapport: fc.option(value, { nil: '' }),
      overall: fc.option(value, { nil: '' }),
      department: fc.constantFrom('Law', 'Arts'),
      gender: fc.constantFrom('f', 'm'),
    });
    const sure = { sections: [[9, 3.01, 4.01]], rapport: 3.21, overall: 4.21, department: 'Law', gender: 'f' };
    const programme = programmeOf('ratedBy: panel\nscale: [1, 5]\ncolumns: { audit: [gender] }');
    const order = fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 });
    const property = fc.asyncProperty(
      fc.array(teacher, { minLength: 2, maxLength: 14 }),
      order,
      async (drawn, sent) => {
        const staff = [sure, ...drawn].map((one, i) => ({ ...one, id: `T${i}` }));
        const perSection = (rest) =>
          staff.flatMap((one) => one.sections.map((row, s) => [one.id, `S${s}`, ...row, ...rest(one)]));
        const perTeacher = (field) => [
          ['teacher', field],
          ...staff.filter((one) => one[field]).map((one) => [one.id, one[field]]),
        ];
        const header = ['teacher', 'section', 'responses', 'clarity', 'pace'];
        const drops = await dropsOf(
          {
            survey: [header, ...perSection(() => [])],
            observed: perTeacher('rapport'),
            panel: perTeacher('overall'),
            roster: [
              ['teacher', 'email', 'department', 'gender'],
              ...staff.map((one) => [one.id, `${one.id}@example.edu`, one.department, one.gender]),
            ],
          },
          programme,
        );
        const extra = ['rapport', 'overall', 'department', 'gender'];
        const merged = await dropsOf(
          { all: [[...header, ...extra], ...perSection((one) => extra.map((field) => one[field]))] },
          programme,
        );
        const joined = joinTerm(
          TERM,
          sent.map((i) => drops[i]),
          programme,
        );
        expect(essence(joined.dataset)).toEqual(essence(joinTerm(TERM, merged, programme).dataset));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it("count a teacher's one rating once, on their largest section", async () => {
    const { dataset } = await join({ SURVEY, RATINGS });
    expect(dataset.evaluations.map(({ rating, isRatingRepeated }) => [rating, isRatingRepeated])).toEqual([
      [4.4, true],
      [4.4, undefined],
      [null, undefined],
      [3.3, undefined],
    ]);
  });

  it('match on the section where both have one, whatever its case or zeros', async () => {
    const joined = await join({ SURVEY, panel: 'teacher,section,overall\nt1,b,4.4\nT3,1,3.3\nT2,Z,2.2\n' });
    expect(lines(joined)).toEqual([
      'T1 A: 4.5,3.5 -> null',
      'T1 B: 4.1,3.1 -> 4.4',
      'T2 A: 3.5,2.5 -> null',
      'T3 01: 2.5,4.5 -> 3.3',
    ]);
    expect(joined.unmatched).toEqual([
      { term: TERM, in: ['panel'], notIn: ['SURVEY'], who: [{ teacher: 'T2', section: 'Z' }] },
    ]);
  });

  it('list who did not match on the receipt, and score no stranger', async () => {
    const programme = programmeOf();
    const drops = await dropsOf({ 'survey.csv': SURVEY, 'seen.csv': `${OBSERVED}T03,2.2\n` }, programme);
    const joined = joinTerm(TERM, drops, programme);
    expect(joined.dataset.evaluations.map(({ teacher }) => teacher)).toEqual(['T1', 'T1', 'T2', 'T3']);
    expect(acceptedReceipt('seen.csv', drops[1].dataset, [], joined).split('Unmatched\n')[1].split('\n')).toEqual([
      `  ${TERM}: in seen.csv, but not in survey.csv (1)`,
      '    "T03" (perhaps "T3")',
      `  ${TERM}: in survey.csv, but not in seen.csv (1)`,
      '    "T3", section 01',
      '',
    ]);
  });

  it('keep the scores of those whom a long observation form passed over', async () => {
    const survey = [
      ['teacher', 'responses', 'clarity'],
      ...Array.from({ length: 12 }, (_, i) => [`T${i}`, 9, 3 + i / 10]),
    ];
    const { dataset } = await join({ survey, seen: 'teacher,a,b,c,d\nT1,3.5,4,3,4\nT2,2.5,3,4,5\n' });
    expect(dataset.evaluations.filter(({ withheld }) => withheld)).toEqual([]);
  });

  it("do not take two observers' rows for a class of two", async () => {
    const joined = await join({ seen: 'teacher,rapport\nT1,4\nT1,5\nT2,3\nT2,4\n', SURVEY });
    expect(lines(joined).slice(1, 3)).toEqual(['T1 B: 4.1,3.1,4.5 -> null', 'T2 A: 3.5,2.5,3.5 -> null']);
    expect(joined.dataset.evaluations.map(({ responses }) => responses)).toEqual([20, 30, 10, 12]);
  });

  it('correct each source on its own', async () => {
    const joined = await join({
      SURVEY,
      OBSERVED,
      RATINGS,
      fix: 'teacher,rapport\nT2,3.9\n',
      again: 'teacher,overall\nT3,2.1\n',
    });
    expect(lines(joined).slice(2)).toEqual(['T2 A: 3.5,2.5,3.9 -> null', 'T3 01: 2.5,4.5, -> 2.1']);
  });

  it('score nothing until there are indicators', async () => {
    const joined = await join({ RATINGS });
    expect([joined.dataset.evaluations, joined.notes]).toEqual([
      [],
      [`Nothing is scored for ${TERM} until its survey arrives.`],
    ]);
  });

  it("take a separate sheet as a panel's, and the students' overall item as an indicator beside it", async () => {
    const survey = 'teacher,responses,clarity,overall\nT1,20,4.5,4.6\nT2,20,3.5,3.6\n';
    expect((await join({ survey })).dataset.ratedBy).toBe('students');
    const joined = await join({ survey, panel: 'teacher,overall\nT1,90\nT2,70\n' });
    expect([joined.dataset.ratedBy, lines(joined)]).toEqual(['panel', ['T1: 4.5,4.6 -> 90', 'T2: 3.5,3.6 -> 70']]);
  });

  it('find a teacher by the name or email on the roster', async () => {
    const roster = 'teacher,name,email\nT1,Name One,one@example.edu\nT2,Name Two,two@example.edu\n';
    const joined = await join({ SURVEY, roster, panel: 'teacher,overall\nname two,3.3\n' });
    expect(lines(joined)[2]).toBe('T2 A: 3.5,2.5 -> 3.3');
  });

  it.each([
    ['01', '1', /"T3" has section "1" in fix, but section "01" in SURVEY/],
    ['01', '', /"T3" has no section in fix, but section "01" in SURVEY/],
  ])('refuse a correction that writes section %j as %j', async (_, section, cause) => {
    await expect(
      join({ SURVEY, fix: `teacher,section,responses,clarity,pace\nT3,${section},12,2.6,4.5\n` }),
    ).rejects.toThrow(cause);
  });
});

describe('declared sources', () => {
  it('may share a header, and have their own columns and scale', async () => {
    const yaml =
      'scale: [1, 5]\nsources:\n  peers: { files: "obs*.csv", kind: indicators, scale: [0, 10], columns: { teacher: observed } }';
    const joined = await join({ 'Obs-1.csv': 'observed,clarity\nT2,8.5\n', SURVEY }, yaml);
    expect(joined.dataset.indicators.map(({ name, scale }) => `${name} ${scale.max}`)).toEqual([
      'clarity 5',
      'pace 5',
      'peers clarity 10',
    ]);
    expect(lines(joined)[2]).toBe('T2 A: 3.5,2.5,8.5 -> null');
  });

  it('make a panel of several sheets of ratings', async () => {
    const yaml = 'sources: { first: { kind: ratings }, second: { kind: ratings } }';
    const { dataset } = await join(
      { SURVEY, first: 'teacher,overall\nT2,4\n', second: 'teacher,overall\nT2,3\n' },
      yaml,
    );
    expect(dataset.evaluations[2]).toMatchObject({ rating: 3.5, panel: [4, 3] });
  });

  it("can go to all of a teacher's sections", async () => {
    const seen = 'teacher,section,rapport\nT1,X,4.5\nT1,Y,3.5\n';
    const joined = await join({ SURVEY, seen }, 'sources: { seen: { join: teacher } }');
    expect([namesIn(joined), lines(joined)[0]]).toEqual([['clarity', 'pace', 'rapport'], 'T1 A: 4.5,3.5,4 -> null']);
  });
});

describe('a new version of a file', () => {
  it('is of the same source only if it shares an indicator', async () => {
    const programme = programmeOf('questions: { rapport: { aliases: [warmth] } }');
    const files = {
      SURVEY,
      OBSERVED,
      RATINGS,
      roster: 'teacher,email\nT1,one@example.edu\n',
      renamed: 'teacher,warmth\nT1,4.5\n',
    };
    const drops = await dropsOf(files, programme);
    const pairs = drops.flatMap((a, i) =>
      drops
        .slice(i + 1)
        .filter((b) => isSameSource(a.dataset, b.dataset, programme))
        .map((b) => [a.name, b.name]),
    );
    expect(pairs).toEqual([['OBSERVED', 'renamed']]);
  });
});
