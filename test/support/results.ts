import { measureDrift } from '../../shared/analysis/drift/drift.ts';
import { scoreDataset } from '../../shared/analysis/scoring/score-dataset.ts';
import { DEFAULT_PROGRAMME } from '../../shared/domain/programme/programme.ts';
import { ratedPart } from '../../shared/domain/subsets.ts';
import { inTimeOrder } from '../../shared/domain/term.ts';
import { analyzeDataset } from '../../shared/learning/factors/analyze.ts';
import { planSearch } from '../../shared/learning/search/plan.ts';
import { runBatch } from '../../shared/learning/search/run-batch.ts';
import { selectModel } from '../../shared/learning/selection/select.ts';
import { directModel } from '../../shared/learning/training/direct-model.ts';
import { Random } from '../../shared/numerics/random.ts';
import { clamp } from '../../shared/numerics/stats.ts';

export const SCALE = { min: 1, max: 5 };
export const INDICATORS = ['clarity', 'feedback', 'engagement', 'organisation', 'fairness', 'availability'];

const twoDecimals = (value) => Math.round(100 * clamp(value, SCALE.min, SCALE.max)) / 100;

/**
 * Generated evaluations on a scale of 1–5. The rating depends on the first three indicators only, in falling order.
 * `adjust(evaluation, teacherNumber)` may change each one.
 */
export function generatedDataset({
  teachers = 60,
  sections = 1,
  terms = ['2026-Fall'],
  indicators = INDICATORS,
  departments = ['Biology', 'History', 'Physics'],
  seed = 1,
  adjust = (_evaluation, _teacher) => {},
} = {}) {
  const random = new Random(seed, 'generated dataset');
  const habits = Array.from({ length: teachers }, () => {
    const overall = random.normal();
    return indicators.map(() => 4 + 0.25 * overall + 0.3 * random.normal());
  });
  const evaluations = terms.flatMap((term) =>
    habits.flatMap((habit, t) =>
      Array.from({ length: sections }, (_, s) => {
        const values = habit.map((usual) => twoDecimals(usual + 0.12 * random.normal()));
        const [a, b = 4, c = 4] = values;
        const evaluation = {
          teacher: `T${String(t + 1).padStart(4, '0')}`,
          section: `S${s + 1}`,
          term,
          department: departments[t % departments.length],
          responses: 10 + random.below(30),
          enrolled: 45,
          values,
          rating: twoDecimals(4.2 + 0.6 * (a - 4) + 0.35 * (b - 4) + 0.2 * (c - 4) + 0.1 * random.normal()),
          attributes: [t % 2 ? 'men' : 'women'],
        };
        adjust(evaluation, t);
        return evaluation;
      }),
    ),
  );
  const words = ['poor', 'good', 'excellent'];
  const rating = evaluations.find((evaluation) => evaluation.rating !== null)?.rating;
  const kind = typeof rating === 'string' ? { kind: 'grade', grades: words } : { kind: 'number', scale: SCALE };
  return {
    indicators: indicators.map((name) => ({ name, scale: SCALE })),
    rating: rating === undefined ? null : kind,
    attributes: ['gender'],
    evaluations,
    columns: indicators.map((column) => ({ column, role: 'indicator' })),
    notes: [],
  };
}

/** As `adjust`: ratings as grade words. */
export function inWords(evaluation) {
  evaluation.rating = evaluation.rating > 4.4 ? 'excellent' : evaluation.rating > 3.9 ? 'good' : 'poor';
}

/** As `adjust`: no ratings. */
export function unrated(evaluation) {
  evaluation.rating = null;
}

function choose(dataset, programme) {
  if (!dataset.rating || programme.method === 'fce') {
    return { model: directModel(dataset, programme), leaderboard: [], winner: null, estimate: null, outOfFold: [] };
  }
  const plan = planSearch(dataset, programme);
  const batches = plan.batches.map((_, batch) => runBatch(plan, batch, Number.POSITIVE_INFINITY));
  return selectModel(plan, batches, dataset);
}

/** What a run on `dataset` produces, by the real search and scoring, without the workflow around them. A panel rates. */
export function resultsOf(dataset, { models, ...settings } = {}) {
  const search = { ...DEFAULT_PROGRAMME.search, models, ...settings.search };
  const programme = { ...DEFAULT_PROGRAMME, ratedBy: 'panel', ...settings, search };
  const { model, outOfFold, held, ...choice } = choose(dataset, programme);
  const scores = scoreDataset(model, dataset);
  const terms = inTimeOrder(
    scores.map(({ term }) => term),
    programme,
  );
  const scored = scores.filter(({ status }) => status === 'scored').length;
  const rated = scores.filter(({ rating }) => rating !== null).length;
  const summary = {
    ...choice,
    version: '0.1.0',
    run: '000001',
    programme: programme.name,
    terms,
    startedAt: '2027-01-15T09:00:00.000Z',
    status: held ? 'held' : 'published',
    reason: held ?? undefined,
    seed: programme.seed,
    inputs: [{ file: 'generated.csv', sha256: '0'.repeat(64) }],
    source: model.kind === 'learned' ? 'search' : model.kind,
    counts: { evaluations: scores.length, scored, withheld: scores.length - scored, rated },
    columns: dataset.columns,
    notes: dataset.notes,
    factors: analyzeDataset(dataset, programme),
    drift: measureDrift(dataset, terms.at(-1)),
  };
  const training = model.kind === 'learned' ? ratedPart(dataset) : null;
  return { summary, programme, dataset, scores, model, outOfFold, training };
}
