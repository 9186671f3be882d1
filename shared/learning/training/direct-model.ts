import { quoted } from '../../domain/common/names.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { ratedByOf } from '../../domain/programme/rated-by.ts';
import { surveyDirections } from '../factors/survey-directions.ts';
import type { FceModel } from '../fce/evaluate.ts';
import { fceModel } from '../fce/fce-model.ts';
import { indicatorTree, PERCENT, scoreScaleOf, treeNotes, weighedColumns } from '../fce/indicator-tree.ts';
import { declaredDirections } from '../inputs/named.ts';
import { fitSampling } from '../inputs/sampling.ts';
import type { MeanModel } from '../model/mean.ts';

const HOW_TO_DECLARE = 'set its "direction" to higher or lower under "questions" in the programme file';

function meanModel(dataset: Dataset, programme: Programme): MeanModel {
  const names = dataset.indicators.map(({ name }) => name);
  const directions = surveyDirections(dataset, programme);
  const weighed = weighedColumns(dataset, programme);
  const columns = weighed.filter((j) => directions[j]);
  const ratedBy = dataset.rating?.kind === 'number' ? ratedByOf(dataset, programme) : null;
  if (columns.length === 0 && ratedBy !== 'students') {
    const undirected = quoted(weighed.map((j) => names[j]));
    throw new Rejection(
      `There is nothing to score by: too few ratings to learn from, and nothing says whether more or less of ${undirected} is better. For each that counts, ${HOW_TO_DECLARE}.`,
    );
  }
  const declared = declaredDirections(names, programme);
  const unclear = weighed.filter((j) => !directions[j] && declared[j] === undefined).map((j) => names[j]);
  const scales = columns.map((j) => dataset.indicators[j].scale);
  // The students' own answers are published beside the means, so both must be on the rating's scale.
  const scale = ratedBy === 'students' && dataset.rating?.kind === 'number' ? dataset.rating.scale : undefined;
  return {
    kind: 'mean',
    method: 'mean',
    indicators: columns.map((j) => names[j]),
    scales,
    directions: columns.map((j) => directions[j]),
    rating: { kind: 'number', scale: scale ?? scoreScaleOf(dataset, programme, scales) },
    bands: programme.bands,
    ratedBy,
    sampling: fitSampling(dataset, columns),
    tree: indicatorTree(dataset, programme, { columns, directions, span: PERCENT }),
    notes: [
      ...treeNotes(dataset, programme, columns),
      ...(unclear.length > 0
        ? [
            `Left out of the mean, as neither more nor less is clearly better: ${quoted(unclear)}. To count one, ${HOW_TO_DECLARE}.`,
          ]
        : []),
    ],
  };
}

/** The model that needs no search. Throws a Rejection if it has nothing to score by. */
export function directModel(dataset: Dataset, programme: Programme): MeanModel | FceModel {
  return programme.method === 'fce' ? fceModel(dataset, programme) : meanModel(dataset, programme);
}
