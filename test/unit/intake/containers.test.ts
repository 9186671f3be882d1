import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { isIgnoredName } from '../../../shared/intake/files/ignored.ts';
import { MAX_BYTES, MAX_CELL_LENGTH, MAX_COLUMNS, MAX_ROWS } from '../../../shared/intake/files/limits.ts';
import { readDrop } from '../../../shared/intake/read/read-drop.ts';
import { draftOf, readWith } from './exports/support.ts';
import {
  CLEAN,
  causeLike,
  column,
  csv,
  essence,
  firstValues,
  HEADER,
  problemsOf,
  programmeWith,
  ROWS,
  read,
  TABLE,
  TERM,
  withCell,
  xlsx,
} from './support.ts';

const commas = TABLE.map((row) => row.map((cell) => String(cell).replace('.', ',')));
const inQuotes = (rows) => rows.map((row) => row.map((cell) => `"${cell}"`));
const utf16 = (text) => Buffer.from(text, 'utf16le');

describe('a container', () => {
  it.each(
    Object.entries({
      commas: csv(TABLE),
      semicolons: csv(TABLE, ';'),
      tabs: csv(TABLE, '\t'),
      pipes: csv(TABLE, '|'),
      'a sep= line': `sep=;\n${csv(TABLE, ';')}`,
      'spaces after the commas': csv(TABLE, ', '),
      'quotes around every cell': csv(inQuotes(TABLE)),
      'decimal commas and semicolons': csv(commas, ';'),
      'decimal commas and tabs': csv(commas, '\t'),
      'decimal commas in quotes': csv(inQuotes(commas)),
      'Windows line endings': csv(TABLE, ',', '\r\n'),
      'old Mac line endings': csv(TABLE, ',', '\r'),
      'mixed line endings': csv(TABLE).replace('\n', '\r\n').trimEnd(),
      'a DOS end-of-file mark': `${csv(TABLE)}\x1a`,
      'a UTF-8 mark': `\ufeff${csv(TABLE)}`,
      'UTF-16LE': utf16(`\ufeff${csv(TABLE, '\t')}`),
      'UTF-16BE': utf16(`\ufeff${csv(TABLE)}`).swap16(),
      gzip: gzipSync(csv(TABLE)),
      XLSX: xlsx({ Data: TABLE }),
      'XLSX in gzip': gzipSync(xlsx({ Data: TABLE })),
      'XLSX with numbers as text': xlsx({ Data: TABLE.map((row) => row.map(String)) }),
      'XLSX with decimal commas as text': xlsx({ Data: commas }),
      'XLSX with one decimal comma among real numbers': xlsx({ Data: withCell(2, 'pace', '3,5') }),
      'XLSX with a sheet of notes first': xlsx({ Notes: [['Scale', 'one to five']], Data: TABLE }),
      'XLSX with a sheet per department': xlsx({ Physics: TABLE.slice(0, 3), Humanities: [HEADER, ...ROWS.slice(2)] }),
      'XLSX with a hidden draft': xlsx({ Data: TABLE, Draft: withCell(2, 'pace', 1) }, (book) => {
        book.Workbook = { Sheets: [{ Hidden: 0 }, { Hidden: 1 }] };
      }),
      'XLSX with a teacher merged down': xlsx({ Data: withCell(3, 'teacher', '') }, ({ Sheets }) => {
        Sheets.Data['!merges'] = [{ s: { r: 1, c: 0 }, e: { r: 2, c: 0 } }];
      }),
    }),
  )('with %s reads as the clean table', async (_, content) => {
    expect(essence(await read(content))).toEqual(CLEAN);
  });

  it.each([
    ['Windows-1252', 'd\x92Arc M\xfcller', 'd’Arc Müller'],
    ['GBK', '\xd5\xc5\xd0\xe3\xd3\xa2', '张秀英'],
    ['Windows-1252, with one Nordic letter,', 'S\xf8ren', 'Søren'],
    ['UTF-8', 'Jos\xc3\xa9', 'José'],
  ])('in %s keeps its letters', async (_, bytes, teacher) => {
    const { evaluations } = await read(Buffer.from(csv(withCell(5, 'teacher', bytes)), 'latin1'));
    expect(evaluations.map((one) => one.teacher)).toContain(teacher);
  });

  it('in Windows-1251 is refused with the key named, which a draft then sets', async () => {
    const bytes = Buffer.from(csv(withCell(5, 'teacher', '\xc8\xe2\xe0\xed\xee\xe2')), 'latin1');
    expect(await problemsOf(bytes)).toEqual([causeLike(/may be in windows-1251; set encoding/)]);
    const { text, unsettled } = await draftOf(bytes);
    expect(unsettled).toEqual([expect.stringContaining('windows-1251')]);
    expect((await readWith(text, bytes)).evaluations[3].teacher).toBe('Иванов');
  });

  it('in GBK is recognised among any amount of English', async () => {
    const english = Array.from({ length: 9000 }, (_, i) => [`T${i}`, 'A', 'English literature', 4.2, 4, 4]);
    const { evaluations } = await read(
      Buffer.from(csv([HEADER, ...english, ROWS[0].with(0, '\xcd\xf5\xce\xb0')]), 'latin1'),
    );
    expect(evaluations.at(-1).teacher).toBe('王伟');
  });

  it.each([
    ['utf-16le', utf16(csv(TABLE))],
    ['utf-16be', utf16(csv(TABLE)).swap16()],
  ])('in %s without a byte-order mark needs its encoding declared', async (encoding, bytes) => {
    expect(await problemsOf(bytes)).toEqual([causeLike(/set encoding/)]);
    expect(essence(await read(bytes, { encoding }))).toEqual(CLEAN);
  });

  it('in another encoding than the declared one is rejected', async () => {
    expect(await problemsOf(utf16(csv(TABLE)), { encoding: 'utf-8' })).toEqual([causeLike(/neither text in utf-8/)]);
  });

  it('whose encoding had to be guessed says so', async () => {
    const { notes } = await read(Buffer.from(csv(withCell(5, 'teacher', 'Jos\xe9')), 'latin1'));
    expect(notes).toContainEqual(expect.stringContaining('read as windows-1252'));
  });

  it('is decoded as the programme says, and rejected where that garbles an id', async () => {
    const bytes = Buffer.from(csv(withCell(5, 'teacher', '\xc8\xe2')), 'latin1');
    expect((await read(bytes, { encoding: 'windows-1251' })).evaluations[3].teacher).toBe('Ив');
    expect(await problemsOf(bytes, { encoding: 'utf-8' })).toEqual([
      causeLike(/unreadable/, { row: 5, column: 'teacher' }),
    ]);
  });

  it.each([
    ['', /is empty/],
    [' \n\n', /is empty/],
    [csv([HEADER]), /no rows of data/],
    [gzipSync(csv(TABLE)).subarray(0, 30), /damaged or cut off/],
    [xlsx({ Data: TABLE }).subarray(0, 500), /damaged workbook/],
    [zipSync({ 'a.csv': Buffer.from(csv(TABLE)) }), /ZIP archive/],
    [Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0), /old .xls/],
    [Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x02\0\0\0', 'latin1'), /neither text .* nor/],
    [csv(withCell(3, 'section', '"B')), /quotation mark/],
  ])('that cannot be read is rejected with the cause (%#)', async (content, cause) => {
    expect(await problemsOf(content)).toContainEqual(causeLike(cause, { file: 'drop' }));
  });
});

describe('a workbook', () => {
  it('with a sheet per term fills each term', async () => {
    const { evaluations } = await read(xlsx({ '2025 Fall': TABLE, '2026 Spring': TABLE }));
    expect(evaluations).toEqual(
      ['2025 Fall', '2026 Spring'].flatMap((term) => CLEAN.evaluations.map((one) => ({ ...one, term }))),
    );
  });

  it('is rejected if it leaves open whether its sheets are terms', async () => {
    expect(await problemsOf(xlsx({ '2025 Fall': TABLE, Summary: TABLE }))).toEqual([causeLike(/not "Summary"/)]);
    const halves = column([3, 4]);
    expect(await problemsOf(xlsx({ Old: halves, New: halves }))).toEqual([
      causeLike(/sheet "Old"/, { sheet: 'New', row: 2 }),
    ]);
  });

  it('reads percentages and padded ids as it shows them', async () => {
    const rows = [
      ['teacher', 'clarity'],
      [
        { t: 'n', v: 7, z: '00000' },
        { t: 'n', v: 0.57, z: '0%' },
      ],
    ];
    expect((await read(xlsx({ Data: rows }))).evaluations).toMatchObject([{ teacher: '00007', values: [57] }]);
  });

  it('tells a number from text with a point for thousands', async () => {
    const rows = [
      ['teacher', 'a', 'b'],
      ['T1', '310,5', 1.421],
      ['T2', '1.420', 2],
    ];
    expect((await read(xlsx({ Data: rows }), { decimal: 'comma' })).evaluations).toMatchObject([
      { values: [310.5, 1.421] },
      { values: [1420, 2] },
    ]);
    expect(firstValues(await read(xlsx({ Data: rows })))).toEqual([310.5, 1420]);
  });

  it.each([
    [{ t: 'e', v: 0x17 }, /#REF!/],
    [{ t: 'n', v: 46_000, z: 'yyyy-mm-dd' }, /2025-12-09/],
    [{ t: 'n', f: 'A1+1' }, /formula/],
  ])('is rejected for an error, a date or an empty formula among numbers (%#)', async (cell, cause) => {
    const problems = await problemsOf(xlsx({ Data: withCell(4, 'pace', cell) }));
    expect(problems).toEqual([causeLike(cause, { sheet: 'Data', row: 4, column: 'pace' })]);
  });
});

describe('past a limit, a file is refused:', () => {
  it('bytes', async () => {
    const file = { name: 'drop', bytes: new Uint8Array(MAX_BYTES + 1) };
    await expect(readDrop(file, programmeWith(), TERM)).rejects.toThrow(/more than 256 MiB/);
  });

  it('unpacked bytes', async () => {
    const members = new Array(MAX_BYTES / 2 ** 20 + 1).fill(gzipSync(Buffer.alloc(2 ** 20)));
    expect(await problemsOf(Buffer.concat(members))).toEqual([causeLike(/unpacks to more than 256 MiB/)]);
    const workbook = Buffer.from(xlsx({ Data: TABLE }));
    workbook.writeUInt32LE(2 ** 30, workbook.indexOf('PK\x01\x02') + 24);
    expect(await problemsOf(workbook)).toEqual([causeLike(/unpacks to more than 128 MiB/)]);
  });

  it('rows, columns and the length of a cell', async () => {
    expect(await problemsOf(csv(TABLE) + '\n'.repeat(MAX_ROWS))).toEqual([causeLike(/more than 5,000,000 rows/)]);
    expect(await problemsOf([['teacher', ...new Array(MAX_COLUMNS).fill('q')]])).toEqual([causeLike(/1,000 columns/)]);
    const long = withCell(2, 'department', 'x'.repeat(MAX_CELL_LENGTH + 1));
    expect(await problemsOf(long)).toEqual([causeLike(/32,767 characters/, { row: 2 })]);
    expect(await problemsOf(withCell(2, 'teacher', 'x'.repeat(251)))).toEqual([causeLike(/250 bytes/, { row: 2 })]);
  });
});

it('folder markers and temporary files are ignored, and nothing else', () => {
  const ignored = ['incoming/p/t/', 'incoming/p/t/~$x.xlsx', 'x.csv.part', 'x.csv.filepart', '.DS_Store', 't_$folder$'];
  const kept = ['incoming/p/t/x.csv', 'part.csv', 'department.xlsx', './x.csv', '../temp/x.csv.gz'];
  expect([...ignored, ...kept].filter(isIgnoredName)).toEqual(ignored);
});
