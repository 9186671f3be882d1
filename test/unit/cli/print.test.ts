import { expect, it } from 'vitest';
import { table } from '../../../cli/print.ts';

it('a terminal table aligns wide characters and combining marks, with numbers to the right', () => {
  const rows = [
    ['王小明', 4.5],
    ['Zoe\u0308', 12],
    ['T0001', null],
  ];
  expect(table(['id', 'score'], rows).split('\n')).toEqual([
    'id      score',
    '王小明  4.500',
    'Zoe\u0308        12',
    'T0001',
  ]);
});
