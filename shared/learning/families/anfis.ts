import { type AnfisState, anfisCost, fitAnfis } from '../estimators/anfis/hybrid.ts';
import { anfisRules, predictAnfis } from '../estimators/anfis/inference.ts';
import { SHAPES } from '../estimators/anfis/partition.ts';
import { type AnfisSettings, GRID_ALLOWED, GRID_DEFAULTS } from '../estimators/anfis/settings.ts';
import { combinations, type Family, type Shape } from '../estimators/family.ts';
import { between, ownChain, whole } from '../estimators/settings.ts';

const defaults: AnfisSettings = { ...GRID_DEFAULTS, rate: 0.01, epochs: 50, tolerance: 1e-4, sample: 1200 };

const PAPER_GRID = combinations(defaults, {
  functions: [2, 3, 4, 5],
  shape: SHAPES,
  rate: [0.01, 0.05, 0.1],
  epochs: [50, 100, 200],
  tolerance: [1e-3, 1e-4],
});

/** Few enough rules for the primal form, in which an epoch is quick. */
function standardGrid({ rows, inputs }: Shape): AnfisSettings[] {
  const premises = inputs <= 6 || (inputs <= 12 && rows > 1000) ? 4 : inputs <= 15 || rows > 4000 ? 3 : 2;
  const first = { ...defaults, premises, alpha: 3, rate: 0.1, epochs: 3, sample: 4000, landmarks: 400 };
  return [first, { ...first, premises: premises + 1, alpha: 10 }, { ...first, alpha: 0.1, epochs: 8 }];
}

/** The adaptive neuro-fuzzy inference system: a grid of first-order Takagi–Sugeno rules, with hybrid learning. */
export const anfis: Family<AnfisSettings, AnfisState> = {
  name: 'anfis',
  readable: false,
  inputs: 'factors',
  defaults,
  allowed: {
    ...GRID_ALLOWED,
    rate: between(1e-6, 10),
    epochs: whole(0, 10_000),
    tolerance: between(0, 1),
    sample: whole(8, 1e6),
  },
  grid: (shape, effort) => (effort === 'paper' ? PAPER_GRID : standardGrid(shape)),
  chain: ({ epochs, tolerance, ...run }) => ownChain(run),
  cost: anfisCost,
  fit: fitAnfis,
  predict: predictAnfis,
  rules: anfisRules,
};
