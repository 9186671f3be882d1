import type { Programme } from '../../domain/programme/programme.ts';
import type { Matrix } from '../../numerics/matrix.ts';
import { type FittedInputs, fitInputs } from '../factors/fit-inputs.ts';
import { columnsNamed, directionsOf } from '../inputs/named.ts';

/** Fits scaling and factors by the programme's rules. Indicators are turned round only where `monotone` needs it. */
export function prepareInputs(
  x: Matrix,
  { indicators, monotone }: { indicators: string[]; monotone: boolean },
  { factors, tree }: Programme,
): FittedInputs {
  const [keep, drop] = [factors.keep, factors.drop].map((names) => columnsNamed(indicators, names));
  return fitInputs(x, monotone ? directionsOf(indicators, tree) : [], { ...factors, keep, drop });
}
