/** Brings what format 1 stored about scoring into today's shape. An upgraded model gives the scores that it gave. */
import { isDeepStrictEqual } from 'node:util';
import type { Programme } from '../../domain/programme/programme.ts';
import { PAPER_BANDS } from '../../domain/programme/scoring.ts';
import type { Score } from '../../domain/score.ts';
import type { FceModel, FceNode } from '../fce/evaluate.ts';
import { declaredDirections } from '../inputs/named.ts';
import { USUAL_DISPERSION } from '../inputs/sampling.ts';
import type { Direction } from '../inputs/scaling.ts';
import type { GradeCalibration, NumericCalibration } from './intervals.ts';
import type { LearnedModel } from './learned.ts';
import type { Model } from './model.ts';

type Added = 'directions' | 'ratedBy' | 'sampling';

export type Format1Model =
  | Omit<FceModel, Added>
  | (Omit<LearnedModel, Added | 'notes' | 'surrogate' | 'additive' | 'support' | 'calibration'> & {
      calibration: Omit<NumericCalibration, 'doubling' | 'usualResponses'> | GradeCalibration | null;
    });

function leafDirections(node: FceNode): [column: number, Direction][] {
  if ('children' in node) return node.children.flatMap(leafDirections);
  const { column, reverse, best } = node;
  return reverse || best !== undefined ? [[column, best === undefined ? { reverse } : { best }]] : [];
}

/** Format 1 stored no directions. They are taken as declared, and as higher-is-better for a value on a scale. */
export function upgradeModel(model: Format1Model, programme: Pick<Programme, 'tree'> = {}): Model {
  const declared = declaredDirections(model.indicators, programme);
  const own = new Map(model.kind === 'fce' ? leafDirections(model.tree) : []);
  const added = {
    directions: model.scales.map((scale, j) => own.get(j) ?? declared[j] ?? (scale && {})),
    sampling: { rating: USUAL_DISPERSION, indicators: [], correlations: null },
  };
  if (model.kind === 'fce') return { ...model, ...added, ratedBy: null };
  const { calibration, monotone } = model;
  return {
    ...model,
    ...added,
    ...(monotone && { learnsPositions: true }),
    ratedBy: 'panel',
    notes: [],
    surrogate: null,
    additive: false,
    support: null,
    calibration: calibration?.kind === 'number' ? { ...calibration, doubling: 0, usualResponses: 1 } : calibration,
  };
}

export function upgradeScore(score: Score): Score {
  const predicted = score.method === 'fce' ? null : score.score;
  return { ...score, rating: score.status === 'scored' ? score.rating : null, predicted, caution: '' };
}

/** Format 1 stored a programme with its defaults filled in. Those that have changed give way to today's. */
export function upgradeProgramme(programme: Programme): Programme {
  const { monotone, ...search } = programme.search;
  return {
    ...programme,
    bands: isDeepStrictEqual(programme.bands, PAPER_BANDS) ? [] : programme.bands,
    search: monotone ? programme.search : search,
  };
}
