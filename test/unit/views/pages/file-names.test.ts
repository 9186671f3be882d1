import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { teacherReportFile, termFolderName } from '../../../../shared/views/teacher/teacher-file.ts';

describe('a page’s file name', () => {
  it('is safe on any file system, whatever the id', async () => {
    const awkward = fc.constantFrom('../../x', 'CON', 'a:b*?', '.', '-rf', '教'.repeat(300), '\ud800', '');
    await fc.assert(
      fc.property(fc.oneof(awkward, fc.string({ unit: 'binary' })), (teacher) => {
        const file = teacherReportFile(teacher);
        expect(file).toMatch(/^[\p{L}\p{M}\p{N}][\p{L}\p{M}\p{N}-]*-[0-9a-f]{16}\.html$/u);
        expect(Buffer.byteLength(file.normalize('NFD'))).toBeLessThanOrEqual(255);
      }),
      { seed: 1 },
    );
  });

  it('differs for ids that a file system would confuse', () => {
    const ids = ['ab', 'AB', 'a/b', 'a-b', 'a b', '\u00e9', 'e\u0301', `${'x'.repeat(99)}1`, `${'x'.repeat(99)}2`];
    const files = ids.map((id) => teacherReportFile(id).normalize('NFD').toLowerCase());
    expect(new Set(files).size).toBe(ids.length);
  });
});

it('names a term’s folder after the term, unless that would be unsafe', () => {
  expect(['2026-Fall', 'Automne 2026', '2026秋'].map(termFolderName)).toEqual(['2026-Fall', 'Automne 2026', '2026秋']);
  for (const term of ['2026/27', '..', 'CON', 'Fall.', 'x'.repeat(300)]) {
    expect(termFolderName(term)).toMatch(/^[\w-]{1,24}-[0-9a-f]{16}$/);
  }
});
