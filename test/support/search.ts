import { DEFAULT_PROGRAMME } from '../../shared/domain/programme/programme.ts';
import { batchNumbers, planSearch } from '../../shared/learning/search/plan.ts';
import { runBatch } from '../../shared/learning/search/run-batch.ts';
import { selectModel } from '../../shared/learning/selection/select.ts';
import { range } from '../../shared/numerics/matrix.ts';
import { Random } from '../../shared/numerics/random.ts';
import { clamp, mean } from '../../shared/numerics/stats.ts';

export const LIKERT = { min: 1, max: 5 };

export const programmeWith = (search = {}, rest = {}) => ({
  ...DEFAULT_PROGRAMME,
  ...rest,
  search: { ...DEFAULT_PROGRAMME.search, ...search },
});

/** Plans, runs every batch and selects, in this process. */
export function searched(dataset, programme = DEFAULT_PROGRAMME, plan = planSearch(dataset, programme)) {
  const results = batchNumbers(plan).map((index) => runBatch(plan, index, Number.POSITIVE_INFINITY));
  return { plan, results, ...selectModel(plan, results, dataset) };
}

/** A dataset from rows of indicator values, which are named q1, q2 and so on. `fields` adds to each evaluation. */
export function datasetOf(rows, { scale = LIKERT, rating = null, fields = () => ({}) } = {}) {
  return {
    indicators: rows[0].map((_, j) => ({ name: `q${j + 1}`, scale })),
    rating,
    attributes: [],
    columns: [],
    notes: [],
    evaluations: rows.map((values, i) => ({
      teacher: `T${i}`,
      section: `S${i}`,
      term: '2026-Fall',
      department: '',
      responses: null,
      enrolled: null,
      values,
      rating: null,
      attributes: [],
      ...fields(values, i),
    })),
  };
}

/** Generated answers that show two traits, rated by `truth` plus noise. With `grades`, ratings are cut into words. */
export function generated({
  rows = 100,
  inputs = 6,
  noise = 0.15,
  sections = 2,
  seed = 1,
  grades = null,
  truth = (values) => 0.6 * values[0] + 0.4 * values[1],
} = {}) {
  const random = new Random(seed, 'generated');
  const answers = Array.from({ length: rows }, () => {
    const traits = [random.normal(), random.normal()];
    return Array.from({ length: inputs }, (_, j) => clamp(3 + 0.6 * traits[j % 2] + 0.3 * random.normal(), 1, 5));
  });
  const fields = (values, i) => {
    const rating = clamp(truth(values, i) + noise * random.normal(), 1, 5);
    const word = grades?.[Math.floor(clamp((rating - 2.25) / 1.5, 0, 0.999) * grades.length)];
    return { teacher: `T${Math.floor(i / sections)}`, rating: word ?? rating };
  };
  return datasetOf(answers, { rating: grades ? { kind: 'grade', grades } : { kind: 'number', scale: LIKERT }, fields });
}

export const changed = (dataset, change) => ({
  ...dataset,
  evaluations: dataset.evaluations.map((evaluation, i) => ({ ...evaluation, ...change(evaluation, i) })),
});

export function withShuffledRatings(dataset, seed) {
  const order = new Random(seed, 'shuffled').shuffle(range(dataset.evaluations.length));
  return changed(dataset, (_, i) => ({ rating: dataset.evaluations[order[i]].rating }));
}

export const rmseOf = (scores) => Math.sqrt(mean(scores.map(({ score, rating }) => (score - rating) ** 2)));
export const accuracyOf = (scores) => mean(scores.map(({ grade, rating }) => Number(grade === rating)));
export const isCovered = ({ low, rating, high }) => low <= rating && rating <= high;
