import { gunzipSync, gzipSync } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { planErasure } from '../../../../shared/intake/erase/file-erasure.ts';
import { subjectOf } from '../../../../shared/intake/erase/subject.ts';
import {
  CLEAN,
  csv,
  fileOf,
  HEADER,
  programmeWith,
  ROWS,
  read,
  TABLE,
  withCell,
  withColumn,
  xlsx,
} from '../support.ts';

/** The rewritten file; null if it stays as it is; 'delete' if it has to go. */
async function erase(content, teacher, settings = {}, name = 'drop') {
  const subject = subjectOf([teacher].flat(), { others: ['T002', 'T003', 'Ann Lee'] });
  const plan = await planErasure(fileOf(content, name), [programmeWith(settings)], subject);
  return plan.rewrite?.() ?? (plan.action === 'keep' ? null : plan.action);
}
const linesLeft = async (content, teacher, settings = {}) =>
  asText(await erase(content, teacher, settings))
    .replace('\ufeff', '')
    .split('\r\n')
    .slice(0, -1);
const asText = (bytes) => Buffer.from(bytes).toString();
const unzipped = (bytes) => Object.values(unzipSync(bytes)).map(asText).join('');
const OTHERS = CLEAN.evaluations.slice(2);

describe('a file without a teacher', () => {
  it.each([
    ['CSV', csv(TABLE), asText],
    ['UTF-16', Buffer.from(`\ufeff${csv(TABLE, '\t')}`, 'utf16le'), asText],
    ['gzip', gzipSync(csv(TABLE, ';')), (bytes) => asText(gunzipSync(bytes))],
    ['XLSX', xlsx({ Notes: [['Ask T001']], T001: TABLE.slice(0, 3), Others: [HEADER, ...ROWS.slice(2)] }), unzipped],
    [
      'a table that changes its order',
      [...TABLE.slice(0, 2), ...[HEADER, ...ROWS.slice(1)].map((row) => row.toReversed())],
      asText,
    ],
    [
      'a table that mentions them',
      [['For t001'], ...withColumn('comments', () => 'not like T001'), ['T001 Total', '', '', 4, 4, 4, '']],
      asText,
    ],
  ])('holds the same others and no trace of the id: %s', async (_, content, textOf) => {
    const rewritten = await erase(content, 'T001');
    expect((await read(rewritten)).evaluations).toEqual(OTHERS);
    expect(textOf(rewritten)).not.toMatch(/T001/i);
    expect(await erase(rewritten, 'T001')).toBeNull();
    expect(await erase(content, 'T00')).toBeNull();
  });

  it('keeps the terms of its sheets, and its declared encoding', async () => {
    const rewritten = await erase(xlsx({ '2025 Fall': TABLE.slice(0, 3), '2026 Spring': TABLE }), 'T001');
    expect((await read(rewritten)).evaluations).toEqual(OTHERS.map((one) => ({ ...one, term: '2026 Spring' })));
    const settings = { encoding: 'windows-1251' };
    const cyrillic = Buffer.from(csv(withCell(5, 'teacher', '\xc8\xe2')), 'latin1');
    expect((await read(await erase(cyrillic, 'T001', settings), settings)).evaluations[1].teacher).toBe('Ив');
  });

  it("loses nobody else's rows to a short id or a shared name", async () => {
    const rows = [
      ['teacher', 'section', 'a'],
      [7, 1, 3],
      [17, 7, 7],
      ['007', 1, 7],
      ['Lee', 1, 4],
      ['Ann Lee', 1, 5],
    ];
    const left = async (teacher) =>
      (await read(await erase(rows, teacher))).evaluations.map((one) => `${one.teacher} ${one.section} ${one.values}`);
    expect(await left('7')).toEqual(['007 1 7', '17 7 7', 'Ann Lee 1 5', 'Lee 1 4']);
    expect(await left('Lee')).toEqual(['007 1 7', '17 7 7', '7 1 3', 'Ann Lee 1 5']);
    expect(await erase(rows, '3')).toBeNull();
  });

  it("leaves others' answers alone when the id is an answer", async () => {
    const rows = 'teacher,clarity,note\nGood,Poor,x\nT002,Good,Good pace\nT002,Very good,ask Dr Good\n';
    expect(await linesLeft(rows, 'Good')).toEqual([
      'teacher,clarity,note',
      '',
      'T002,Good,Good pace',
      'T002,Very good,ask Dr [erased]',
    ]);
  });

  it("leaves others' departments and audited attributes alone", async () => {
    const rows = 'teacher,department,ethnicity,a\nWhite,Law,x,4.5\nT002,White,White,3.5\n';
    expect((await linesLeft(rows, 'White', { columns: { audit: ['ethnicity'] } }))[2]).toBe('T002,White,White,3.5');
  });

  it('leaves a team-taught section to the rest of the team', async () => {
    const rows = 'teacher,a\nT002,4.5\nT001; T002,3.5\nT003 & T001 & T002,2.5\n';
    expect(await linesLeft(rows, 'T001')).toEqual(['teacher,a', 'T002,4.5', 'T002;,3.5', 'T003; T002,2.5']);
  });

  it('follows a teacher down blank cells, and hands on what their row gave to the rows below', async () => {
    const rows = 'department,teacher,section,a\nLaw,T001,A,4.5\n,,B,4.4\n,T002,A,3.5\n,,B,3.4\n';
    expect((await linesLeft(rows, 'T001', { fillDown: ['department', 'teacher'] })).slice(1)).toEqual([
      '',
      '',
      'Law,T002,A,3.5',
      ',,B,3.4',
    ]);
  });

  it('knows a teacher by two columns, by a header or by the name of the file', async () => {
    const named = 'last,first,a\nOne,Name,4.5\nOne,Other,3.5\n';
    expect(await linesLeft(named, 'One Name', { columns: { teacher: ['last', 'first'] } })).toEqual([
      'last,first,a',
      '',
      'One,Other,3.5',
    ]);
    const settings = { headerPattern: '{question} [{teacher}]' };
    const rewritten = await erase('pace [T001],pace [T002]\n1,4\n2,5\n', 'T001', settings);
    expect(asText(rewritten)).not.toMatch(/T001|^[12]/m);
    expect((await read(rewritten, settings)).evaluations).toMatchObject([{ teacher: 'T002', values: [4.5] }]);
    expect(await erase('a,b\n7,4\n', '7', {}, 'teacher=7/answers.csv')).toBe('delete');
    expect(await erase('a,b\n7,4\n', '7', {}, 'teacher=8/answers.csv')).toBeNull();
  });

  it("no longer has them as a department's chair", async () => {
    const roster = 'teacher,name,department,chair\nT001,Name One,Law,Name One\nT002,Name Two,Law,Name One\n';
    expect((await read(await erase(roster, ['T001', 'Name One']))).people).toMatchObject([
      { teacher: 'T002', chairs: [] },
    ]);
  });

  it('may have a sheet name that Excel reserves', async () => {
    const parts = unzipSync(xlsx({ Story: TABLE }));
    parts['xl/workbook.xml'] = Buffer.from(asText(parts['xl/workbook.xml']).replace('Story', 'History'));
    expect((await read(await erase(zipSync(parts), 'T001'))).evaluations).toEqual(OTHERS);
  });

  it('loses its totals, which would give the figures away', async () => {
    expect(asText(await erase([...TABLE, ['Total', '', '', 15.4, 13.125, 11]], 'T001'))).not.toContain('15.4');
  });

  it("loses a workbook's comments that name them", async () => {
    const commented = xlsx({ Data: TABLE }, ({ Sheets }) => {
      Sheets.Data.A2.c = [{ a: 'office', t: 'stood in for T009' }];
    });
    expect(unzipped(await erase(commented, 'T009'))).not.toContain('T009');
  });

  it.each([
    ['it has no teacher column', withCell(1, 'teacher', 'who')],
    ['a row is ragged', [...TABLE, ['x', ...ROWS[0]]]],
    ['a quotation mark swallows rows', withCell(2, 'section', '"A')],
    ['it holds nobody else', TABLE.slice(0, 3)],
    ['it is damaged', gzipSync(csv(TABLE)).subarray(0, 40)],
  ])('cannot be made when %s', async (_, content) => {
    expect(await erase(content, 'T001')).toBe('delete');
  });

  it('is not needed for a rejected file that does not hold them', async () => {
    expect(await erase(withCell(1, 'teacher', 'who'), 'T009')).toBeNull();
    expect(await erase('', 'T009')).toBeNull();
  });
});
