import type { Programme } from '../../domain/programme/programme.ts';
import { isCategorical } from '../../domain/rating.ts';
import { type FittedInputs, fitInputs } from '../factors/fit-inputs.ts';
import type { ModelDescription } from '../inputs/description.ts';
import { columnsNamed, declaredDirections } from '../inputs/named.ts';
import { applyScaling, type Direction } from '../inputs/scaling.ts';
import { trendsOf } from './rated-directions.ts';
import type { RatedRows } from './rated-rows.ts';

/** All that is learned from the training rows before any family sees them. */
export interface Preparation extends FittedInputs {
  /** Declared, or clear from the ratings. */
  directions: (Direction | null)[];
  /** What a monotone model obeys: the directions, and "higher is no worse" for answers whose ratings lean that way. */
  constraints: (Direction | null)[];
}

export function prepareInputs(
  { x, ratings, teachers }: RatedRows,
  { indicators, scales, rating }: Pick<ModelDescription, 'indicators' | 'scales' | 'rating'>,
  programme: Programme,
): Preparation {
  const { factors } = programme;
  const [keep, drop] = [factors.keep, factors.drop].map((names) => columnsNamed(indicators, names));
  const inputs = fitInputs(x, [], { ...factors, keep, drop });
  const canShowTrends = !isCategorical(rating) && x.rows > 2;
  const trends = canShowTrends ? trendsOf(applyScaling(inputs.scaling, x), ratings, teachers) : [];
  const declared = declaredDirections(indicators, programme);
  const directions = declared.map((direction, j) => {
    if (direction !== undefined || !trends[j]?.clear) return direction ?? null;
    return trends[j].clear > 0 ? {} : { reverse: true };
  });
  const leansUp = (j: number) => declared[j] === undefined && scales[j] && trends[j]?.likely > 0;
  return {
    ...inputs,
    directions,
    constraints: directions.map((direction, j) => direction ?? (leansUp(j) ? {} : null)),
  };
}
