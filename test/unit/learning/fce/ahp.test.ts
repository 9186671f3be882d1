import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { childWeights, prioritiesOf } from '../../../../shared/learning/fce/ahp.ts';
import { checkTree } from '../../../../shared/learning/fce/check-tree.ts';
import { sum } from '../../../../shared/numerics/stats.ts';
import { largestGap } from '../../../support/survey.ts';

const PAIRS = ['ab', 'ac', 'ad', 'bc', 'bd', 'cd'];
const judged = (ratios) => ratios.map((ratio, k) => [...PAIRS[k], ratio]);
const group = (...judgements) => ({ name: 'quality', children: [...'abcd'].map((name) => ({ name })), judgements });
const FIRST = judged([3, 5, 7, 2, 4, 3]);

test("weights and the consistency ratio match NumPy's eigenvector", () => {
  const { weights, consistencyRatio } = childWeights(group(FIRST));
  expect(largestGap(weights, [0.5780795236, 0.2282489473, 0.1336249053, 0.0600466238])).toBeLessThan(1e-9);
  expect(consistencyRatio).toBeCloseTo(0.0249607874, 9);
});

test("several experts' judgements are merged by the geometric mean", () => {
  const { weights } = childWeights(group(FIRST, judged([1, 3, 5, 3, 4, 2])));
  expect(largestGap(weights, [0.4892250567, 0.3001552903, 0.1396608038, 0.0709588491])).toBeLessThan(1e-9);
});

test('a judgement may be given either way round', () => {
  const turned = FIRST.map(([first, second, ratio]) => [second.toUpperCase(), first, 1 / ratio]);
  expect(largestGap(childWeights(group(turned)).weights, childWeights(group(FIRST)).weights)).toBeLessThan(1e-12);
});

test('perfectly consistent judgements give back the weights behind them', async () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 18 });
  await fc.assert(
    fc.property(sizes, (values) => {
      const { weights, consistencyRatio } = prioritiesOf(values.map((a) => values.map((b) => a / b)));
      expect(
        largestGap(
          weights,
          values.map((value) => value / sum(values)),
        ),
      ).toBeLessThan(1e-12);
      expect(consistencyRatio).toBeCloseTo(0, 10);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('an inconsistent expert is refused, with the judgement most at odds first', () => {
  expect(() => checkTree(group(FIRST, judged([2, 4, 1 / 8, 2, 4, 2])))).toThrow(
    /expert 2's judgements under "quality".* ratio is 1.01.* Most at odds: "a" to "d" is 1\/8, where the others imply 8;/,
  );
});

test.each([
  ['a missing pair', group(FIRST.slice(1)), /Missing: "a" with "b"/],
  ['a pair judged twice', group([...FIRST, ['b', 'a', 2]]), /compare "b" and "a" twice/],
  ['an item judged against itself', group([['a', 'a', 1]]), /with itself/],
  ['an unknown item', group([['a', 'z', 1]]), /name "z"/],
  ['judgements on an indicator', { name: 'a', judgements: [FIRST] }, /no children/],
  ['some weights left out', { name: 'r', children: [{ name: 'a', weight: 1 }, { name: 'b' }] }, /only some/],
  ['weights beside judgements', { ...group(FIRST), children: [{ name: 'a', weight: 1 }] }, /both/],
  ['an indicator in two places', { name: 'r', children: [group(), { name: 'A' }] }, /names "A" twice/],
])('a tree with %s is refused', (_, tree, message) => {
  expect(() => checkTree(tree)).toThrow(message);
});
