import { expect, it } from 'vitest';
import * as z from 'zod/mini';
import { eraseMarked, THEIRS } from '../../../shared/app/operations/erase/marked-data.ts';
import { subjectOf } from '../../../shared/intake/erase/subject.ts';
import { freeText, teacherId } from '../../../shared/store/schemas/kind.ts';

const subject = subjectOf(['T1']);
const row = z.object({ teacher: z.optional(teacherId), note: z.optional(freeText) });

it('removes the nearest part that can go, and keeps what the schema does not name', () => {
  const schema = z.object({ rows: z.array(row), by: z.optional(row), last: z.nullable(row), plain: z.string() });
  const theirs = { teacher: 't1' };
  const content = {
    rows: [theirs, { teacher: 'T2', note: 'like T1', more: 1 }, {}],
    by: theirs,
    last: theirs,
    plain: 'T1',
  };
  expect(eraseMarked(schema, content, subject)).toStrictEqual({
    rows: [{ teacher: 'T2', note: 'like [erased]', more: 1 }, {}],
    last: null,
    plain: 'T1',
  });
});

it('says when all of a value is theirs, and returns the same value when none is', () => {
  const schema = z.union([z.number(), z.object({ inner: row })]);
  const other = { inner: { teacher: 'T2' } };
  expect(eraseMarked(schema, { inner: { teacher: 'T1' } }, subject)).toBe(THEIRS);
  expect(eraseMarked(schema, other, subject)).toBe(other);
});

it('refuses a schema whose marks it cannot reach', () => {
  expect(() => eraseMarked(z.record(z.string(), row), {}, subject)).toThrow(/inside a record/);
});
