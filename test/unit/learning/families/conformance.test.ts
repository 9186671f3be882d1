/** What the search relies on, checked for every family in the registry. */
import { Encoder } from 'cbor-x';
import { describe, expect, test } from 'vitest';
import { FAMILIES } from '../../../../shared/learning/families/registry.ts';
import { f64, withScratch } from '../../../../shared/numerics/kernels/memory.ts';
import { fromRows, range, rowOf, take, takeRows } from '../../../../shared/numerics/matrix.ts';
import { argmax, mean, sum } from '../../../../shared/numerics/stats.ts';
import { decisions, errorOf, fitContext, largestGap, survey } from '../../../support/survey.ts';

const shapeOf = ({ x, classes }) => ({ rows: x.rows, inputs: x.cols, classes });
const part = ({ x, y, classes }, rows) => ({
  x: takeRows(x, rows),
  y: take(y, rows),
  classes,
  teachers: range(rows.length),
});

function firstChain(family, examples) {
  const [chain] = Map.groupBy(family.grid(shapeOf(examples), 'standard'), family.chain).values();
  return chain;
}

const fitted = (family, examples, seed = 1) => family.fit(examples, firstChain(family, examples), fitContext(seed));

function expectValid(outputs, rows, classes) {
  expect([outputs.rows, outputs.cols, outputs.data.length]).toEqual([rows, classes || 1, rows * (classes || 1)]);
  expect(outputs.data.every(Number.isFinite)).toBe(true);
  if (classes === 0) return;
  expect(outputs.data.every((probability) => probability >= 0)).toBe(true);
  for (let i = 0; i < rows; i++) expect(sum(rowOf(outputs, i))).toBeCloseTo(1, 4);
}

const AWKWARD = {
  'one row': (examples) => part(examples, [0]),
  'two rows': (examples) => part(examples, [0, 1]),
  'fewer rows than inputs': (examples) => part(examples, range(4)),
  'one teacher': (examples) => ({ ...examples, teachers: examples.teachers.map(() => 7) }),
  'one rating or grade': (examples) => ({ ...examples, y: examples.y.map(() => 0) }),
  'an absent grade': (examples) => ({ ...examples, y: examples.y.map((value) => (value === 1 ? 2 : value)) }),
  'a constant column': ({ x, ...rest }) => ({
    ...rest,
    x: { ...x, data: x.data.map((v, at) => (at % x.cols ? v : 0)) },
  }),
  'only constant columns': ({ x, ...rest }) => ({ ...rest, x: { ...x, data: x.data.map(() => 0) } }),
  'repeated columns': ({ x, ...rest }) => ({
    ...rest,
    x: { ...x, data: x.data.map((_, at) => x.data[at - (at % x.cols)]) },
  }),
  'repeated rows': (examples) =>
    part(
      examples,
      range(30).map((i) => i % 3),
    ),
};

test('family names are distinct', () => {
  expect(new Set(FAMILIES.map(({ name }) => name)).size).toBe(FAMILIES.length);
});

const cases = FAMILIES.flatMap((family) =>
  (family.gradesOnly ? [3] : [0, 3]).map((classes) => [family.name, classes ? 'grades' : 'numbers', family, classes]),
);

describe.each(cases)('%s on %s', (_name, _kind, family, classes) => {
  const examples = survey({ rows: 160, inputs: 5, classes });
  const unseen = survey({ rows: 101, inputs: 5, classes, seed: 2 });

  test('beats a constant on unseen rows', () => {
    const errors = fitted(family, examples).map((state) => errorOf(decisions(family.predict(state, unseen.x)), unseen));
    const commonest = argmax([0, 1, 2].map((grade) => examples.y.filter((value) => value === grade).length));
    const constant = Array.from(unseen.y, () => (classes ? commonest : mean(examples.y)));
    expect(Math.min(...errors)).toBeLessThan(0.8 * errorOf(constant, unseen));
  });

  test('learns the same from the same seed, and leaves its examples alone', () => {
    const copy = structuredClone(examples);
    const states = fitted(family, examples);
    fitted(family, unseen, 2);
    expect(JSON.stringify(fitted(family, examples))).toBe(JSON.stringify(states));
    expect(examples).toEqual(copy);
  });

  test('predicts the same after being stored, and after the kernels reuse their memory', () => {
    const [state] = fitted(family, examples);
    const expected = family.predict(state, unseen.x);
    withScratch(() => f64(200_000).fill(Number.NaN));
    const cbor = new Encoder({ useRecords: false, mapsAsObjects: true });
    expect(family.predict(cbor.decode(cbor.encode(state)), unseen.x)).toEqual(expected);
  });

  test('gives a row the same bits alone, in a batch and in a chain', () => {
    const states = fitted(family, examples);
    const together = states.map((state) => family.predict(state, unseen.x));
    for (const i of [0, 3, 50, 100]) {
      expect([...family.predict(states[0], takeRows(unseen.x, [i])).data]).toEqual([...rowOf(together[0], i)]);
    }
    family.predictChain?.(states, unseen.x).forEach(({ data }, k) => {
      expect(largestGap(data, together[k].data)).toBeLessThan(1e-4);
    });
  });

  test('fits any part of a chain, in any order', () => {
    const chain = firstChain(family, examples);
    const whole = family.fit(examples, chain, fitContext());
    const chosen = [...chain.keys()].filter((k) => k % 2 === 0).reverse();
    const states = family.fit(
      examples,
      chosen.map((k) => chain[k]),
      fitContext(),
    );
    chosen.forEach((k, position) => {
      const [a, b] = [whole[k], states[position]].map((state) => family.predict(state, unseen.x).data);
      // A warm start reaches the same optimum only to the solver's tolerance.
      expect(mean(a.map((value, at) => Math.abs(value - b[at])))).toBeLessThan(Math.max(1e-3, chain[k].tolerance ?? 0));
    });
  });

  test('predicts for rows outside the training range', () => {
    const far = fromRows([Array(5).fill(-0.5), Array(5).fill(1.5), [1.5, -0.5, 1.5, -0.5, 1.5]]);
    for (const state of fitted(family, examples)) expectValid(family.predict(state, far), 3, classes);
  });

  test.each(Object.keys(AWKWARD))('copes with %s', (name) => {
    for (const state of fitted(family, AWKWARD[name](part(examples, range(30))))) {
      expectValid(family.predict(state, takeRows(unseen.x, range(5))), 5, classes);
    }
  });

  test.each([1, 60])('copes with %i inputs', (inputs) => {
    const wide = survey({ rows: 40, inputs, classes });
    for (const state of fitted(family, wide)) expectValid(family.predict(state, wide.x), 40, classes);
  });

  test.each(['standard', 'paper'])('has a %s grid of allowed settings, each with a cost', (effort) => {
    for (const shape of [
      { rows: 20, inputs: 1 },
      { rows: 1000, inputs: 29 },
      { rows: 20_000, inputs: 200 },
    ]) {
      const grid = family.grid({ ...shape, classes }, effort);
      expect(grid.length).toBeGreaterThan(0);
      for (const settings of [family.defaults, ...grid]) {
        const names = Object.keys(settings);
        expect(names.toSorted()).toEqual(Object.keys(family.allowed).sort());
        expect(names.filter((name) => !family.allowed[name].test(settings[name]))).toEqual([]);
        const cost = family.cost({ ...shape, classes }, [settings]);
        expect(cost > 0 && cost < Number.POSITIVE_INFINITY).toBe(true);
      }
    }
  });

  if (family.rules) {
    test('lists its rules strongest first, with memberships from 0 to 1', () => {
      const rules = family.rules(fitted(family, examples)[0], examples.x, 3);
      const strengths = rules.map(({ strength }) => strength);
      expect(rules.length).toBeGreaterThan(0);
      expect(strengths).toEqual(strengths.toSorted((a, b) => b - a));
      expect(sum(strengths)).toBeLessThan(1 + 1e-5);
      expectValid(fromRows(rules.map(({ conclusion }) => conclusion)), rules.length, classes);
      const samples = rules.flatMap(({ premises }) => premises.flatMap((curve) => curve.samples));
      expect(samples.every((degree) => degree >= 0 && degree <= 1 + 1e-6)).toBe(true);
    });
  }
});
