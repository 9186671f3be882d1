import { read, utils } from '@e965/xlsx';
import * as fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { writeWorkbook } from '../../../../shared/intake/write/xlsx.ts';
import { scoreTable } from '../../../../shared/views/exports/score-table.ts';
import { scoresCsv } from '../../../../shared/views/exports/scores-csv.ts';
import { exportXlsx } from '../../../../shared/views/exports/xlsx.ts';

const score = (more = {}) => ({
  teacher: 'T001',
  section: '007',
  term: '2026-Fall',
  department: 'History',
  responses: 12,
  score: 4.25,
  low: 4,
  high: 4.5,
  grade: 'good',
  rating: null,
  method: 'svm',
  status: 'scored',
  ...more,
});
const parsed = (scores) =>
  Papa.parse(scoresCsv(scores), { header: true, delimiter: ',', newline: '\n', skipEmptyLines: true }).data;

describe('CSV', () => {
  it('has the contract’s columns first, and blanks for what is withheld', () => {
    const withheld = score({ score: null, low: null, high: null, grade: null, status: 'fewer than 5 responses' });
    expect(scoresCsv([score({ rating: -1.5 }), withheld]).split('\n')).toEqual([
      'teacher,section,term,score,low,high,grade,rating,method,status,department,responses,predicted,caution',
      'T001,007,2026-Fall,4.25,4,4.5,good,-1.5,svm,scored,History,12,,',
      'T001,007,2026-Fall,,,,,,svm,fewer than 5 responses,History,12,,',
      '',
    ]);
  });

  it.each(['=1+1', '+1', '-1', '@SUM(A1)', '\t=1', '\r=1', '＝1+1'])(
    'keeps %j from running as a formula',
    (teacher) => {
      expect(parsed([score({ teacher })])[0].teacher).toBe(`'${teacher}`);
    },
  );

  it('defuses a formula after a semicolon, where some spreadsheets would start a new cell', () => {
    expect(parsed([score({ department: 'Art;=1+1; Law' })])[0].department).toBe("Art;'=1+1; Law");
  });

  it('marks itself as UTF-8 for Excel only when it is not plain ASCII', () => {
    expect(scoresCsv([score({ department: 'Français' })])).toMatch(/^\uFEFFteacher,/);
    expect(scoresCsv([])).toMatch(/^teacher,/);
  });

  it('gives back any other text unchanged', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'a,"\'\n\r; é教') }).map((rest) => `x${rest}`);
    await fc.assert(
      fc.property(text, (teacher) => parsed([score({ teacher })])[0].teacher === teacher),
      { seed: 1 },
    );
  });

  it('adds a column per membership', () => {
    expect(parsed([score({ membership: [0.25, 0.75] }), score()])).toMatchObject([
      { membership_1: '0.25', membership_2: '0.75' },
      { membership_1: '', membership_2: '' },
    ]);
  });
});

describe('XLSX', () => {
  it('stores text as text and numbers as numbers, with no formula', () => {
    const parts = unzipSync(exportXlsx('scores', scoreTable([score({ teacher: '=1+1', department: '<b>&' })])));
    const [sheet, strings] = ['xl/worksheets/sheet1.xml', 'xl/sharedStrings.xml'].map((name) => strFromU8(parts[name]));
    for (const text of ['=1+1', '007', '&lt;b&gt;&amp;']) expect(strings).toContain(`>${text}</t>`);
    expect(sheet).toMatch(/<c r="A2"[^>]* t="s"/);
    expect(sheet).toMatch(/<c r="D2"[^>]*><v>4.25<\/v>/);
    expect(sheet).not.toContain('<f>');
  });
});

describe('a workbook of several sheets', () => {
  it.each(['__proto__', 'constructor', 'toString'])('holds the text %s', (text) => {
    const book = read(writeWorkbook([{ name: text, rows: [[text, 'x', text]] }]));
    expect(utils.sheet_to_json(book.Sheets[book.SheetNames[0]], { header: 1 })).toEqual([[text, 'x', text]]);
  });

  it('keeps hidden sheets hidden, and gives each sheet a name that Excel accepts', () => {
    const sheets = [
      { name: 'History', rows: [['a', null, 1]] },
      { name: 'a/b', hidden: true, rows: [] },
      { name: 'A:B', rows: [[], ['x']] },
    ];
    const book = read(writeWorkbook(sheets));
    expect(book.Workbook.Sheets.map(({ name, Hidden }) => [name, Hidden])).toEqual([
      ['History 1', 0],
      ['a-b', 1],
      ['A-B 1', 0],
    ]);
    expect([book.Sheets['History 1'].C1.v, book.Sheets['A-B 1'].A2.v]).toEqual([1, 'x']);
  });
});
