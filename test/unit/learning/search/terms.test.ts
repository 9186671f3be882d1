import { expect, test } from 'vitest';
import { scoreDataset } from '../../../../shared/analysis/scoring/score-dataset.ts';
import { fceModel } from '../../../../shared/learning/fce/fce-model.ts';
import { withHoldout } from '../../../../shared/learning/search/holdout.ts';
import { planSearch } from '../../../../shared/learning/search/plan.ts';
import { validateAcrossTerms } from '../../../../shared/learning/selection/validate.ts';
import { refitModel } from '../../../../shared/learning/training/refit.ts';
import { changed, datasetOf, generated, programmeWith, rmseOf, searched } from '../../../support/search.ts';

const TERMS = ['2025-Fall', '2026-Spring', '2026-Fall'];
const history = changed(generated({ rows: 150 }), (_, i) => ({ term: TERMS[i % 3] }));
const only = (dataset, keep) => ({ ...dataset, evaluations: dataset.evaluations.filter(keep) });
const earlier = only(history, ({ term }) => term !== '2026-Fall');
const latest = only(history, ({ term }) => term === '2026-Fall');
const modelOf = (family, dataset) => searched(dataset, programmeWith({ models: [family], monotone: false })).model;

function validate(family, incumbent, dataset = history) {
  const programme = programmeWith({ models: [family], monotone: false });
  const { plan, results } = searched(
    dataset,
    programme,
    withHoldout(planSearch(dataset, programme), dataset, programme),
  );
  return validateAcrossTerms(dataset, programme, plan, results, incumbent);
}

test('a better model replaces the current one, and a worse one does not', () => {
  const tree = modelOf('decision-tree', earlier);
  const validation = validate('linear', tree);
  expect(validation).toMatchObject({ term: '2026-Fall', ratings: 50, replaces: true });
  expect(validation.incumbent.rmse).toBeCloseTo(rmseOf(scoreDataset(tree, latest)), 3);
  expect(validate('decision-tree', modelOf('linear', earlier)).replaces).toBe(false);
});

test('a current model that has seen the latest term gains nothing by it', () => {
  const memorizing = programmeWith({ models: ['knn'], grid: { knn: { k: [1] } }, monotone: false });
  const { model } = searched(history, memorizing);
  expect(rmseOf(scoreDataset(model, latest))).toBeLessThan(0.001);
  const { incumbent, replaces } = validate('linear', model);
  expect([incumbent.rmse > 0.15, replaces]).toEqual([true, true]);
});

test("the new model does not learn from the latest term, so a change in the experts' standards shows", () => {
  const stricter = changed(history, ({ term, rating }) => term === '2026-Fall' && { rating: rating - 0.8 });
  expect(validate('linear', null, stricter).challenger.rmse).toBeCloseTo(0.81, 1);
});

test("the latest term's ratings reach no fold of the search that is tested on them", () => {
  const programme = programmeWith({ models: ['linear', 'knn'] });
  const holdoutOf = (dataset) => withHoldout(planSearch(dataset, programme), dataset, programme).holdout;
  const scrambled = changed(history, ({ term }, i) => term === '2026-Fall' && { rating: 1 + (i % 5) });
  expect(holdoutOf(scrambled)).toEqual(holdoutOf(history));
  expect(holdoutOf(history).plan.rows.ratings).toHaveLength(100);
});

test('there is no validation without enough earlier ratings, and no contest with a model that used none', () => {
  expect(validate('linear', null, latest)).toBeNull();
  expect(validate('linear', fceModel(earlier, programmeWith()))).toMatchObject({ incumbent: null, replaces: true });
});

test('refitting on the same rows gives the same model, and without a teacher it is as if they had never been there', () => {
  const { model } = searched(history);
  const refit = (dataset, from = model) => JSON.stringify(refitModel(from, dataset, programmeWith()));
  expect(refit(history)).toBe(JSON.stringify(model));
  const others = only(history, ({ teacher }) => teacher !== 'T3');
  const hollow = { ...model, members: model.members.map((member) => ({ ...member, state: null, projection: null })) };
  expect(refit(others)).toBe(refit(others, hollow));
  expect(refit(others)).not.toBe(refit(history));
});

test.each([0, 1, 3])('a model can be refitted on %i ratings', (count) => {
  const model = refitModel(
    modelOf('knn', history),
    only(history, (_, i) => i < count),
    programmeWith(),
  );
  expect(scoreDataset(model, latest).every(({ score }) => score >= 1 && score <= 5)).toBe(true);
});

test("refitting fuzzy comprehensive evaluation forgets a teacher's count", () => {
  const counts = datasetOf([[0], [0], [2], [12_345]], { scale: null });
  const rest = only(counts, (_, i) => i < 3);
  expect(refitModel(fceModel(counts, programmeWith()), rest, programmeWith())).toEqual(fceModel(rest, programmeWith()));
});
