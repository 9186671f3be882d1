import { sum } from '../../numerics/stats.ts';
import { type AnfisState, anfisCost, fitAnfis } from '../estimators/anfis/hybrid.ts';
import { anfisRules, predictAnfis } from '../estimators/anfis/inference.ts';
import { SHAPES } from '../estimators/anfis/partition.ts';
import {
  type AnfisSettings,
  GRID_ALLOWED,
  GRID_DEFAULTS,
  type GridSettings,
  MAX_PREMISES,
} from '../estimators/anfis/settings.ts';
import { combinations, type Family, type Shape } from '../estimators/family.ts';
import { ownChain } from '../estimators/settings.ts';

const untrained = (settings: GridSettings): AnfisSettings[] => [
  { ...settings, rate: 0, epochs: 0, tolerance: 0, sample: Number.POSITIVE_INFINITY },
];

/** Wide functions on every input, which takes the dual form; then a finer grid on a few. */
function standardGrid({ rows, inputs }: Shape): GridSettings[] {
  const landmarks = rows <= 256 ? 256 : rows > 1200 ? 128 : 192;
  const wide = {
    ...GRID_DEFAULTS,
    premises: Math.min(inputs, MAX_PREMISES),
    overlap: inputs > 8 ? 2.5 : 1.5,
    landmarks,
  };
  return [
    { ...wide, alpha: inputs > 8 ? 0.4 : 1 },
    { ...GRID_DEFAULTS, premises: 3, alpha: 2, landmarks },
    { ...wide, alpha: 5 },
    { ...wide, functions: 3, alpha: 0.1 },
  ];
}

/** ANFIS with its membership functions left where the grid puts them. */
export const nfis: Family<GridSettings, AnfisState> = {
  name: 'nfis',
  readable: false,
  inputs: 'factors',
  defaults: GRID_DEFAULTS,
  allowed: GRID_ALLOWED,
  grid: (shape, effort) =>
    effort === 'paper' ? combinations(GRID_DEFAULTS, { functions: [2, 3, 4, 5], shape: SHAPES }) : standardGrid(shape),
  chain: ownChain,
  cost: (shape, chain) => sum(chain.map((settings) => anfisCost(shape, untrained(settings)))),
  fit: (examples, chain, context) => chain.flatMap((settings) => fitAnfis(examples, untrained(settings), context)),
  predict: predictAnfis,
  rules: anfisRules,
};
