import { expect, it } from 'vitest';
import { requireTeacher, sameTeacher } from '../../../shared/domain/teacher.ts';

it.each([
  ['T0007', 't0007'],
  ['Teacher One', ' teacher  one '],
  ['Zoë', 'Zoe\u0308'],
  ['Ｔ７', 'T7'],
  ["O'One", 'O’One'],
  ['T7', 'T\u200b7'],
])('takes %j and %j for one teacher', (a, b) => expect(sameTeacher(a, b)).toBe(true));

it.each([
  ['007', '7'],
  ['Zoë', 'Zoe'],
  ['A B', 'AB'],
])('keeps %j and %j apart', (a, b) => expect(sameTeacher(a, b)).toBe(false));

it('finds the known spelling of a typed id, or names the near matches', () => {
  const known = ['T0007', 'T0100', 'One, Teacher'];
  expect(requireTeacher('t0007', known, 'Unknown.')).toBe('T0007');
  expect(() => requireTeacher('T7', known, 'Unknown.')).toThrow('Unknown. Near matches: "T0007".');
  expect(() => requireTeacher('teacher one', known, 'Unknown.')).toThrow('Near matches: "One, Teacher".');
  expect(() => requireTeacher('nobody', known, 'Unknown.')).toThrow(/^Unknown\.$/);
});
