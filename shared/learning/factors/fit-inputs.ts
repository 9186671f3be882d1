import { type Matrix, takeColumns } from '../../numerics/matrix.ts';
import { varyingColumns } from '../inputs/missing.ts';
import {
  applyScaling,
  type Direction,
  factorScores,
  fitScaling,
  type Projections,
  type Scaling,
} from '../inputs/scaling.ts';
import {
  leadingComponents,
  loadingsByIndicator,
  loadsWell,
  principalComponents,
  rotatedFactors,
  scoreWeights,
} from './components.ts';
import { correlationMatrix } from './correlation.ts';

/** The retention rule, with the expert's lists as column numbers. */
export interface Retention {
  loading: number;
  communality: number;
  keep: number[];
  drop: number[];
}

/** Everything between raw indicators and a family's inputs, fitted on training rows alone. */
export interface FittedInputs {
  scaling: Scaling;
  projections: Projections;
}

/** Clear factors settle in a few sweeps. Unclear ones take hundreds, and serve a model as well however they are turned. */
const ROTATION = { tolerance: 1e-4, sweeps: 20 };

/** No kind of input uses a dropped indicator. A kind that these rows cannot give falls back on all indicators. */
export function fitInputs(x: Matrix, directions: Direction[], retention: Retention): FittedInputs {
  const scaling = fitScaling(x, directions);
  const columns = varyingColumns(scaling.columns).filter((j) => !retention.drop.includes(j));
  // Families need one input. Where nothing varies, any column is scaled to zeros.
  const all = { columns: columns.length > 0 ? columns : [scaling.columns.findIndex(({ min, max }) => min === max)] };
  if (columns.length < 2) return { scaling, projections: { all, retained: all, factors: all } };

  const used = takeColumns(applyScaling(scaling, x), columns);
  const { correlations, deviations } = correlationMatrix(used);
  const leading = leadingComponents(principalComponents(correlations));
  const factors = rotatedFactors(leading, ROTATION);
  const loadings = loadingsByIndicator(factors);
  const retained = columns.filter((column, j) => retention.keep.includes(column) || loadsWell(loadings[j], retention));
  // The scores are min-max scaled afterwards, so the indicators need no centring.
  const weights = factors.map((factor) => scoreWeights(factor, leading).map((weight, j) => weight / deviations[j]));
  return {
    scaling,
    projections: {
      all,
      retained: retained.length > 0 ? { columns: retained } : all,
      factors: { columns, factors: { weights, scaling: fitScaling(factorScores(used, weights)) } },
    },
  };
}
