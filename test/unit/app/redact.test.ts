import { expect, it } from 'vitest';
import { redactKey, redactor } from '../../../shared/app/operations/erase/redact.ts';

it.each([
  ['T1', 'T1, T12 and T1_final.csv', '[erased], T12 and [erased]_final.csv'],
  ['a.b (x)', '"a.b (x)" and aXb (x)', '"[erased]" and aXb (x)'],
  ['7', 'row 7: "7" is repeated', 'row 7: "[erased]" is repeated'],
])('the id %s goes where it stands as a word', (teacher, text, expected) => {
  expect(redactor(teacher)(text)).toBe(expected);
});

it("a key keeps its programme and term, even where they look like the teacher's id", () => {
  expect(redactKey('incoming/p/2026/2026.csv', redactor('2026'))).toBe('incoming/p/2026/[erased].csv');
});
