import { quoted } from '../../domain/common/names.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { Band } from '../../domain/scale.ts';
import { surveyDirections } from '../factors/survey-directions.ts';
import { declaredDirections } from '../inputs/named.ts';
import { fitSampling } from '../inputs/sampling.ts';
import { type FceModel, PEAKS } from './evaluate.ts';
import { indicatorTree, scoreScaleOf, treeNotes, weighedColumns } from './indicator-tree.ts';

/** The paper's levels are worth 90, 80, 70, 60 and 50. A score gets the nearest. */
const LEVELS: Band[] = [
  { grade: 'excellent', from: 85 },
  { grade: 'good', from: 75 },
  { grade: 'general', from: 65 },
  { grade: 'passing', from: 55 },
  { grade: 'poor', from: 0 },
];

/** Fuzzy comprehensive evaluation. As in the paper, higher is better wherever the programme does not say otherwise. */
export function fceModel(dataset: Dataset, programme: Programme): FceModel {
  const names = dataset.indicators.map(({ name }) => name);
  const declared = declaredDirections(names, programme);
  const columns = weighedColumns(dataset, programme).filter((j) => declared[j] !== null);
  if (columns.length === 0) throw new Rejection('No indicator is left to score by: each has "direction: none".');
  const directions = surveyDirections(dataset, programme);
  const scales = columns.map((j) => dataset.indicators[j].scale);
  const assumed = columns.filter((j) => !directions[j]).map((j) => names[j]);
  return {
    kind: 'fce',
    method: 'fce',
    indicators: columns.map((j) => names[j]),
    scales,
    directions: columns.map((j) => directions[j]),
    rating: { kind: 'number', scale: scoreScaleOf(dataset, programme, scales) },
    bands: programme.bands.length > 0 ? programme.bands : LEVELS,
    ratedBy: null,
    sampling: fitSampling(dataset, columns),
    tree: indicatorTree(dataset, programme, { columns, directions, span: PEAKS }),
    notes: [
      ...treeNotes(dataset, programme, columns),
      ...(assumed.length > 0
        ? [`Without a known direction, and counted as higher is better: ${quoted(assumed)}.`]
        : []),
    ],
  };
}
