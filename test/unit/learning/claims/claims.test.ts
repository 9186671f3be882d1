import { expect, test } from 'vitest';
import { compareOnFile } from '../../../../shared/app/queries/compare.ts';
import { DEFAULT_PROGRAMME } from '../../../../shared/domain/programme/programme.ts';
import { CLAIMS } from '../../../../shared/learning/claims/catalogue.ts';
import { trialOf } from '../../../../shared/learning/claims/contenders.ts';
import { Experiment } from '../../../../shared/learning/claims/experiment.ts';
import { claimsFor, experimentOn, verdictOf } from '../../../../shared/learning/claims/verdicts.ts';
import { splitsOf } from '../../../../shared/learning/compare/splits.ts';
import { familyNamed } from '../../../../shared/learning/families/registry.ts';
import { renderComparison } from '../../../../shared/views/papers/page.ts';
import { changed, generated } from '../../../support/search.ts';

const shape = { rows: 400, inputs: 9, classes: 0 };
const trialsOf = (contender) => contender.trials({ all: shape, factors: shape, retained: shape });
const claimThat = (statement) => CLAIMS.find((claim) => claim.statement === statement).underPaper;
const experimentWith = (dataset, splits = 3) => new Experiment(splitsOf(dataset, DEFAULT_PROGRAMME, splits));

function fileOf({ evaluations, indicators }) {
  const header = ['teacher', 'section', ...indicators.map(({ name }) => name), 'overall'];
  const rows = evaluations.map(({ teacher, values, rating }, i) => [teacher, `S${i}`, ...values, rating]);
  return { name: 'ratings.csv', bytes: Buffer.from([header, ...rows].join('\n')) };
}

test("under a paper's conditions, both sides have the same inputs, and every setting is one that the family allows", () => {
  for (const {
    underPaper: { claimant, rival },
    today,
  } of CLAIMS) {
    expect(new Set([claimant, rival].flatMap(trialsOf).map(({ inputs }) => inputs)).size).toBe(1);
    for (const { family, settings } of [claimant, rival, today.claimant, today.rival].flatMap(trialsOf)) {
      expect(Object.entries(settings).filter(([name, value]) => !family.allowed[name].test(value))).toEqual([]);
    }
  }
});

test("each paper's model has the budget that its paper states", () => {
  const anfis = trialsOf(claimThat('ANFIS errs less than NFIS').claimant);
  expect([anfis.length, ...new Set(anfis.map(({ settings }) => settings.epochs))]).toEqual([216, 50, 100, 200]);
  expect(trialsOf(claimThat('T-S errs less than BP').claimant)).toMatchObject([
    { settings: { rules: 45, rate: 0.05, epochs: 5000 } },
  ]);
  const { claimant, rival } = claimThat('HMIPSO-BP errs less than BP');
  const [[swarm], [plain]] = [claimant, rival].map(trialsOf);
  expect(swarm.settings).toMatchObject({
    ...plain.settings,
    population: 30,
    iterations: 100,
    optimizer: 'momentum',
    alpha: 0,
  });
});

test('`--search paper` tries every model that a claim is made for, on the same inputs', () => {
  for (const {
    underPaper: { claimant },
  } of CLAIMS.filter(({ measure }) => measure !== 'training mse')) {
    const family = familyNamed(claimant.family);
    for (const { inputs, settings } of trialsOf(claimant)) {
      expect(inputs).toBe(family.inputs ?? 'all');
      expect(family.grid(shape, 'paper').map(JSON.stringify)).toContain(JSON.stringify(settings));
    }
  }
});

test.each([
  [{ difference: -1, p: 0.001, correctedP: 0.04 }, false, 'holds'],
  [{ difference: -1, p: 0.01, correctedP: 0.2 }, false, 'probably holds'],
  [{ difference: -1, p: 0.06, correctedP: 0.3 }, false, 'unclear'],
  [{ difference: -1, p: 0.01, correctedP: 0.2 }, true, 'probably fails'],
  [{ difference: 1, p: 0.001, correctedP: 0.04 }, false, 'fails'],
])('the verdict on %o, where higher is better: %s, is "%s"', (paired, higherIsBetter, verdict) => {
  expect(verdictOf(paired, higherIsBetter)).toBe(verdict);
});

test("a split's trial is chosen without its own test rows' errors", () => {
  const trials = [1e-6, 1e9].map((alpha) => trialOf('linear', { alpha }));
  const dataset = generated({ rows: 100 });
  const honest = experimentWith(dataset, 4);
  expect(honest.tune(trials).map(({ trial }) => trial)).toEqual(new Array(4).fill(trials[0]));
  // Ratings that only the test rows see are reversed, so that the constant model is the better one on those rows.
  const misled = experimentWith(dataset, 2);
  misled.splits[0].test.ratings.set(misled.splits[0].test.ratings.map((rating) => 60 - 19 * rating));
  expect(misled.tune(trials)[0].trial).toBe(trials[0]);
});

test('recording a history leaves the model as it is, and a diverged model predicts the average', () => {
  const experiment = experimentWith(generated({ rows: 80 }));
  const { x } = experiment.splits[0].test;
  const trial = trialOf('pso-bp', { epochs: 250, iterations: 5 });
  const plain = experiment.fit(trial, 0).predict(x);
  const steps = [];
  const recorded = experiment.fit(trial, 0, (history, step) => steps.push(`${history} ${step}`));
  expect(recorded.predict(x)).toEqual(plain);
  expect([steps[0], steps[179], steps[180], steps.at(-1)]).toEqual([
    'search 1',
    'search 180',
    'descent 0',
    'descent 250',
  ]);
  const diverged = experiment.fit(trialOf('bp', { optimizer: 'momentum', rate: 100, activation: 'relu' }), 0);
  expect(new Set(diverged.predict(x).data).size).toBe(1);
});

test('naive Bayes is a rival only on grades, and a large file is sampled down', () => {
  const rivals = (dataset) => claimsFor(dataset, ['ts-fuzzy']).map(({ underPaper }) => underPaper.rival.family);
  expect([rivals(generated()), rivals(generated({ grades: ['pass', 'good'] }))]).toEqual([
    ['bp'],
    ['bp', 'naive-bayes'],
  ]);
  expect(experimentOn(splitsOf(generated({ rows: 1400 }), DEFAULT_PROGRAMME, 2), DEFAULT_PROGRAMME).ratings).toBe(1260);
});

test.each([
  ['numbers', generated({ rows: 40 })],
  ['grades', generated({ rows: 40, grades: ['pass', 'good'] })],
  ['equal ratings', changed(generated({ rows: 30 }), () => ({ rating: 4 }))],
])('with %s, every claim gets two verdicts, and the page has every figure', { timeout: 60_000 }, async (_, dataset) => {
  const models = ['anfis', 'ts-fuzzy', 'fnn', 'ga-svm', 'hmipso-bp'];
  const { figures, ...comparison } = await compareOnFile(fileOf(dataset), DEFAULT_PROGRAMME, {
    models,
    splits: 2,
    figures: true,
  });
  expect(comparison.claims.length).toBeGreaterThanOrEqual(20);
  for (const { underPaper, today } of comparison.claims) {
    expect(
      [
        underPaper.claimant.value,
        today.claimant.value,
        underPaper.rival.value,
        today.rival.value,
        underPaper.p,
        today.p,
      ].every(Number.isFinite),
    ).toBe(true);
  }
  const page = renderComparison('<b>.csv', comparison, figures);
  const body = page.slice(page.indexOf('<header>'), page.indexOf('</main>'));
  expect(body.match(/data-chart=/g)).toHaveLength(12);
  expect(body).toContain('&lt;b&gt;.csv');
  expect(body).not.toMatch(/NaN|undefined|null|T\d{2,}/);
});

test('a swarm beats plain descent on a linear rating; `claims: false` tests nothing', async () => {
  const file = fileOf(generated({ rows: 100 }));
  const { claims } = await compareOnFile(file, DEFAULT_PROGRAMME, { models: ['hmipso-bp'], splits: 3 });
  const change = (statement) => claims.find((claim) => claim.statement === statement).underPaper.difference;
  expect(change('HMIPSO-BP errs less than BP')).toBeLessThan(0);
  expect(new Set(claims.map(({ paper }) => paper))).toEqual(new Set(['HMIPSO-BP']));
  const without = await compareOnFile(file, DEFAULT_PROGRAMME, { models: ['hmipso-bp'], splits: 2, claims: false });
  expect(without.claims).toEqual([]);
});
