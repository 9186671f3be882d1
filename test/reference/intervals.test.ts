import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scoreDataset } from '../../shared/analysis/scoring/score-dataset.ts';
import { readDrop } from '../../shared/intake/read/read-drop.ts';
import { directModel } from '../../shared/learning/training/direct-model.ts';
import { Random } from '../../shared/numerics/random.ts';
import { mean, quantile, sorted } from '../../shared/numerics/stats.ts';
import { referenceFile } from '../support/reference.ts';
import { changed, isCovered, programmeWith, searched } from '../support/search.ts';
import { NUMERIC_TASKS, readTask, searchedWithout, someTeachers } from '../support/tasks.ts';

const SIZES = [
  [5, 9],
  [10, 29],
  [30, 1e9],
];
const linesOf = (file) =>
  readFileSync(referenceFile(`data/${file}`), 'utf8')
    .trim()
    .split(/\r?\n/);
const read = (lines, programme = programmeWith()) =>
  readDrop({ name: 'in.csv', bytes: Buffer.from(lines.join('\n')) }, programme, '2026-Fall');
const coverageOf = (scores) => mean(scores.map((score) => Number(isCovered(score))));

function expectCoverage(label, scores) {
  const coverages = SIZES.map(([least, most]) =>
    coverageOf(scores.filter(({ responses }) => responses >= least && responses <= most)),
  );
  console.log(`${label}: ${coverages.map((coverage) => coverage.toFixed(3)).join(', ')}`);
  for (const coverage of coverages) expect(Math.abs(coverage - 0.9)).toBeLessThanOrEqual(0.04);
}

test("a panel's model holds the ratings of hidden Toronto teachers at every class size", async () => {
  const programme = programmeWith({}, { ratedBy: 'panel' });
  const lines = linesOf('toronto-21-terms.csv').filter((line, i) => i === 0 || line.startsWith('2017'));
  const dataset = await read(lines, programme);
  const scores = [1, 2, 3].flatMap((seed) => searchedWithout(someTeachers(dataset, seed), dataset, programme).scores);
  expectCoverage(
    'Toronto',
    scores.filter(({ status, rating }) => status === 'scored' && rating !== null),
  );
});

/** Each student's answers, by class, for the classes with at least 100. */
function classesOf(file, classOf, answersOf) {
  const rows = linesOf(file)
    .slice(1)
    .map((line) => line.split(','));
  return [...Map.groupBy(rows, classOf).values()]
    .filter((all) => all.length >= 100)
    .map((all) => all.map((row) => answersOf(row).map(Number)));
}

const eth = () =>
  classesOf(
    'eth-responses.csv',
    (row) => row[0],
    (row) => [row[2]],
  );
const turkiye = () =>
  classesOf(
    'turkiye-responses.csv',
    (row) => `${row[0]} ${row[1]}`,
    (row) => row.slice(5, 13),
  );

test.each([
  ['ETH, in rows', eth, true],
  ['ETH, as averages', eth, false],
  ['Turkiye, eight items in rows', turkiye, true],
])("the mean of a random draw holds its whole class's mean: %s", async (label, load, inRows) => {
  const [classes, random] = [load(), new Random(1)];
  const items = classes[0][0].map((_, j) => `item_${j + 1}`);
  const truths = classes.map((all) => mean(all.flat()));
  const lines = Array.from({ length: 3000 }, (_, i) => {
    const [all, [least, most]] = [classes[Math.floor(i / 3) % classes.length], SIZES[i % 3]];
    const draw = Array.from(
      { length: least + random.below(Math.min(most, 80) - least + 1) },
      () => all[random.below(all.length)],
    );
    return inRows ? draw.map((answers) => `T${i},${answers}`) : `T${i},${mean(draw.flat()).toFixed(3)},${draw.length}`;
  });
  const dataset = await read([`teacher,${items}${inRows ? '' : ',responses'}`, ...lines.flat()]);
  const truthOf = ({ teacher }) => truths[Math.floor(teacher.slice(1) / 3) % classes.length];
  const scores = scoreDataset(directModel(dataset, programmeWith()), dataset);
  expectCoverage(
    label,
    scores.map((score) => ({ ...score, rating: truthOf(score) })),
  );
});

test.each(NUMERIC_TASKS)(
  'where only the best of %s are rated, intervals still hold most of the others',
  async (task) => {
    const dataset = await readTask(task);
    const cut = quantile(sorted(dataset.evaluations.map(({ rating }) => rating)), 0.7);
    const { model } = searched(changed(dataset, ({ rating }) => rating < cut && { rating: null }));
    const scores = scoreDataset(model, dataset).filter(({ rating }) => rating < cut);
    const far = scores.filter(({ caution }) => caution);
    console.log(
      `${task}: ${coverageOf(scores).toFixed(2)} of ${scores.length} unrated, ${coverageOf(far).toFixed(2)} of ${far.length} with a caution`,
    );
    expect(coverageOf(scores)).toBeGreaterThan(0.8);
    expect(coverageOf(far)).toBeGreaterThan(0.8);
  },
);
