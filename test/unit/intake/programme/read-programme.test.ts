import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { DEFAULT_PROGRAMME } from '../../../../shared/domain/programme/programme.ts';
import { inTimeOrder } from '../../../../shared/domain/term.ts';
import { readProgramme } from '../../../../shared/intake/programme/read-programme.ts';
import { programmeSchema } from '../../../../shared/intake/programme/schema.ts';
import { intakeSettings } from '../../../../shared/intake/programme/settings.ts';
import { checkProgramme } from '../../../../shared/learning/search/checks.ts';
import { fileOf, read } from '../support.ts';

const parse = (text) => readProgramme(fileOf(text, 'p.yaml'));
const atRoot = (path) => new URL(`../../../../${path}`, import.meta.url);

describe('a programme file', () => {
  it('gets a default for every key that it leaves out', () => {
    expect(parse('# nothing yet\ncolumns:\n')).toEqual(DEFAULT_PROGRAMME);
  });

  it('keeps names as typed, and takes the usual short forms', () => {
    const text =
      '\ufeffcolumns:\r\n  teacher:\u00a0007\r\n  audit: no\r\nscale: 1-5\r\nratingScale: [0, 100]\r\nlikert: [low, high]\r\nnotApplicable: 99\r\n';
    expect(parse(text)).toMatchObject({
      columns: { teacher: '007', audit: ['no'] },
      scale: { min: 1, max: 5 },
      ratingScale: { min: 0, max: 100 },
      likert: [['low', 'high']],
      notApplicable: ['99'],
    });
    expect(parse('tree: {name: t, children: [a, b], judgements: [[a, b, 1/4]]}').tree.judgements).toEqual([
      [['a', 'b', 0.25]],
    ]);
  });

  it.each([
    ['seed: 1\nsede: 2', 'p.yaml, row 2: sede is not a known key'],
    ['columns:\n  teacher: a\n  techer: b', 'row 3: columns.techer is not a known key'],
    ['seed: 1\nscale: [5, 1]', 'row 2: scale must have its min below its max'],
    ['minResponses: many', 'row 1: minResponses must be a number'],
    ['bands:\n  - {grade: top, from: 50}', 'row 1: bands needs a lowest grade'],
    [
      'columns:\n  indicators: [a, Gender]\n  audit: [gender]',
      'row 3: columns.audit names "gender", which is already under indicators',
    ],
    ['tree: {name: t, children: [a, b], judgements: [[a, b, 10]]}', 'must be from 1/9 to 9'],
    ['calendar: {timeZone: Mars/Olympus, terms: []}', 'must be an IANA time zone'],
    ['calendar: {timeZone: UTC, terms: [{term: a, closes: 2027-02-30T18:00}]}', 'must be a local date and time'],
    ['name: ../other', 'name must be up to 40 letters'],
    ['seed: 1\nseed: 2', 'row 2: this is not valid YAML'],
    ['columns:\n\tteacher: a', 'row 2: this line is indented with a tab'],
    ['- a', 'the file must be a set of "key: value" lines'],
    ['tree: &t {name: t, children: [*t]}', 'refers to itself'],
    [`tree: ${'{name: t, children: ['.repeat(40)}a${']}'.repeat(40)}`, 'nested too deeply'],
    ['', 'the programme file is empty'],
    [Uint8Array.of(0xff, 0xfe, 0x61, 0), 'saved as UTF-8'],
  ])('%j is rejected with the line and the cause', (text, message) => {
    expect(() => parse(text)).toThrow(
      expect.objectContaining({ name: 'Rejection', message: expect.stringContaining(message) }),
    );
  });

  it('has all its problems reported at once', () => {
    expect(() => parse('seed: -1\nminResponses: 2.5')).toThrow(/row 1: seed .*\n.*row 2: minResponses/);
  });

  it('has every key in its manual', () => {
    const manual = readFileSync(atRoot('docs/programme.md'), 'utf8');
    expect(Object.keys(programmeSchema.shape).filter((key) => !new RegExp(`\`${key}[\`.]`).test(manual))).toEqual([]);
  });
});

it.each(readdirSync(atRoot('examples')).filter((name) => name.endsWith('.yaml')))(
  'the example %s reads a file with its columns',
  async (name) => {
    const programme = parse(readFileSync(atRoot(`examples/${name}`)));
    checkProgramme(programme);
    const { listed } = intakeSettings(programme);
    const values = listed.map((indicator) => programme.scales?.[indicator]?.min ?? 3);
    const dataset = await read(
      [
        [programme.columns.teacher, programme.columns.section ?? 'section', ...listed],
        ['T001', 'A', ...values],
      ],
      programme,
    );
    expect(`${programme.name}.yaml`).toBe(name);
    expect(dataset.indicators.map((indicator) => indicator.name)).toEqual(listed);
    expect(dataset.evaluations[0].values).toEqual(values);
  },
);

it('terms go by year and season, or by the calendar', () => {
  const terms = ['2025-Fall', '2026-Winter', 'Spring 2026', '2026-Fall'];
  expect(inTimeOrder(terms.toReversed(), {})).toEqual(terms);
  expect(inTimeOrder(['T10', 'T9'], {})).toEqual(['T9', 'T10']);
  const { calendar } = parse(
    'calendar: {timeZone: UTC, terms: [{term: b, closes: 2026-01-01T00:00}, {term: a, closes: 2027-01-01T00:00}]}',
  );
  expect(inTimeOrder(['a', 'b'], { calendar })).toEqual(['b', 'a']);
});
