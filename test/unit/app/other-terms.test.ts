import { expect, it } from 'vitest';
import { loadRatings, loadReference } from '../../../shared/app/acceptance/other-terms.ts';

/** A history of equal, fully rated terms, which notes the terms that are read. */
function history({ terms, rows, indicators }) {
  const evaluations = Array.from({ length: rows }, (_, i) => ({ teacher: `T${i}`, values: [] }));
  const dataset = { indicators: Array(indicators).fill({}), evaluations };
  const contents = {
    rated: dataset,
    header: { dataset, chunks: rows / 1000 },
    evaluations: evaluations.slice(0, 1000),
  };
  const termsRead = new Set();
  async function read({ path, kind }) {
    termsRead.add(path.split('/')[0]);
    return contents[kind.name];
  }
  const context = { store: { artifacts: { read } }, programmes: { haveSameRules: async () => true } };
  return { context, termsRead, versions: Array.from({ length: terms }, (_, i) => ({ data: `${i}/` })) };
}

it.each([
  [10, [8000, 8000, 8000, 6000]],
  [300, [8000, 2000]],
])('a search on %i indicators takes a bounded number of the ratings of 100 terms', async (indicators, expected) => {
  const { context, versions, termsRead } = history({ terms: 100, rows: 8000, indicators });
  const ratings = await loadRatings(context, versions);
  expect(ratings.map(({ sample }) => sample.evaluations.length)).toEqual(expected);
  expect(termsRead.size).toBe(expected.length);
});

it.each([
  [1000, [1000, 1000]],
  [50_000, [5000]],
])('a run without a search compares itself with a sample of 100 terms of %i rows', async (rows, expected) => {
  const { context, versions, termsRead } = history({ terms: 100, rows, indicators: 10 });
  const reference = await loadReference(context, versions);
  expect(reference.map(({ dataset }) => dataset.evaluations.length)).toEqual(expected);
  expect(termsRead.size).toBe(expected.length);
});
