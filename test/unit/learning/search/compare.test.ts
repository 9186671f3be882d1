import { expect, test } from 'vitest';
import { compareFamilies as compareOn } from '../../../../shared/learning/compare/compare.ts';
import { pairedTest } from '../../../../shared/learning/compare/paired-test.ts';
import { splitsOf } from '../../../../shared/learning/compare/splits.ts';
import { changed, generated, programmeWith } from '../../../support/search.ts';

const programme = programmeWith({ models: ['linear', 'decision-tree'] });
const compareFamilies = (dataset, given, splits = 10) => compareOn(splitsOf(dataset, given, splits));

test('the paired test matches SciPy, and the corrected one is more cautious', () => {
  expect(pairedTest([0.31, 0.28, 0.35, 0.3, 0.33], [0.34, 0.29, 0.39, 0.36, 0.32], 0.25)).toEqual({
    difference: expect.closeTo(-0.026, 12),
    p: expect.closeTo(0.0977866538, 7),
    correctedP: expect.closeTo(0.2247394684, 7),
  });
});

test('differences that do not vary give a p-value all the same', () => {
  expect(pairedTest([1, 2], [1, 2], 0.25)).toEqual({ difference: 0, p: 1, correctedP: 1 });
  expect(pairedTest([2, 3], [1, 2], 0.25)).toEqual({ difference: 1, p: 0, correctedP: 0 });
});

test('on a linear rating with noise of 0.15, the line clearly beats the tree, which beats the average', () => {
  const { families, tests, splits } = compareFamilies(generated({ rows: 200 }), programme);
  expect([splits, ...families.map(({ family }) => family)]).toEqual([10, 'linear', 'decision-tree', 'average']);
  expect(families[0].rmse).toBeCloseTo(0.15, 1);
  expect(families[2].relativeAccuracy).toBeGreaterThan(0.8);
  expect(tests.map(({ correctedP }) => correctedP < 0.05)).toEqual([true, true, true]);
});

test('grade words are ranked by accuracy', () => {
  const { criterion, families } = compareFamilies(generated({ grades: ['pass', 'good'] }), programme, 3);
  expect(criterion).toBe('accuracy');
  expect(families[0]).toMatchObject({ family: 'linear', relativeAccuracy: null });
  expect(families[0].accuracy).toBeGreaterThan(0.8);
});

test('too few ratings or teachers are refused', () => {
  expect(() => compareFamilies(generated({ rows: 10 }), programme)).toThrow(/10 usable ratings/);
  expect(() =>
    compareFamilies(
      changed(generated(), (_, i) => ({ teacher: `T${i % 2}` })),
      programme,
    ),
  ).toThrow(/3 teachers/);
});
