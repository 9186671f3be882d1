import { type Design, sampleOf } from './design.ts';
import { type CrossProducts, crossProducts, solve, type Variances } from './likelihood.ts';
import { minimize } from './minimize.ts';

/** A fit to several times as many sections starts from a rough fit to this many, which saves most of its steps. */
const ROUGH_SECTIONS = 2000;
const ROUGH_TOLERANCE = 1;

/** How a few free parameters give all the variances, up to a common factor. */
export interface VarianceStructure {
  start: number[];
  variancesAt(parameters: number[]): Variances;
  /** Minus twice the log of the parameters' prior. */
  penalty(parameters: number[]): number;
  /** The gain in deviance that is too small to go on for. */
  tolerance: number;
}

/** The parameters that maximize the restricted likelihood, times their prior. */
export function estimateVariances(design: Design, structure: VarianceStructure): number[] {
  // The variances of departments and terms do not enter the cross-products, which are most of the work.
  const known = new Map<string, CrossProducts>();
  const objective = (parameters: number[]) => {
    const variances = structure.variancesAt(parameters);
    const { department: _, term: __, ...withinTeachers } = variances;
    const key = Object.values(withinTeachers).join();
    const products = known.get(key) ?? crossProducts(design, withinTeachers);
    if (known.size > 2 * parameters.length) known.clear();
    known.set(key, products);
    return solve(design, products, variances).deviance + structure.penalty(parameters);
  };
  const start =
    design.sections > 4 * ROUGH_SECTIONS
      ? estimateVariances(sampleOf(design, ROUGH_SECTIONS), { ...structure, tolerance: ROUGH_TOLERANCE })
      : structure.start;
  return minimize(objective, start, structure.tolerance);
}

/** The variances in the scores' own units, and the effects that go with them. */
export function effectsAt(design: Design, relative: Variances) {
  const { scale, effects, varianceOf } = solve(design, crossProducts(design, relative), relative);
  const variances = { ...relative };
  for (const name of ['teacher', 'drift', 'teacherTerm', 'section', 'response', 'department', 'term'] as const) {
    variances[name] *= scale;
  }
  return { variances, effects: effects(), varianceOf: (weights: Float64Array) => scale * varianceOf(weights) };
}
