import { expect, it } from 'vitest';
import { subjectOf } from '../../../../shared/intake/erase/subject.ts';

it.each([
  ['T1', 'T1, t1, T12 and T1_final.csv', '[erased], [erased], T12 and [erased]_final.csv'],
  ['a.b (x)', '"a.b (x)" and aXb (x)', '"[erased]" and aXb (x)'],
  [
    '7',
    'row 7: "7" in 2026/7-Fall.csv and teacher=7/a.csv',
    'row 7: "[erased]" in 2026/[erased]-Fall.csv and teacher=[erased]/a.csv',
  ],
  ['12345', '12345 has 3.12345', '[erased] has 3.12345'],
  ['Good', 'Good pace, and Dr. Good is very good', 'Good pace, and Dr. [erased] is very good'],
  ['Young', 'Young is young, says young.csv', '[erased] is young, says [erased].csv'],
  ['Lee', 'Ann Lee and Lee', 'Ann Lee and [erased]'],
  ["Name O'Two", "name  O’Two sent Name_O'Two.xlsx", '[erased] sent [erased].xlsx'],
  ['Zoë', 'Zoe\u0308 teaches', '[erased] teaches'],
  ['教师甲', '比教师甲好', '比[erased]好'],
])('the id %s goes from %j', (teacher, text, expected) => {
  const { redact } = subjectOf([teacher], { others: ['Ann Lee', 'T1; T12'] });
  expect([redact(text), redact(expected)]).toEqual([expected, expected]);
});

it.each([
  ['t1', null],
  ['T1;', null],
  ['T12', 'T12'],
  ['T2; T1', 'T2;'],
  ['Surname, T1', 'Surname, T1'],
])('the teacher cell %j becomes %j', (cell, expected) => {
  expect(subjectOf(['T1'], { others: ['T2'] }).without(cell)).toBe(expected);
});
