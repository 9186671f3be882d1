import { sorted } from '../../numerics/stats.ts';
import { ranks } from '../factors/correlation.ts';
import { fillMissing, summarizeColumns } from '../inputs/missing.ts';
import { measure } from '../search/measures.ts';
import type { Measures } from '../search/outcome.ts';
import type { Plan } from '../search/plan.ts';

/** Each row's mean position on its indicators' scales, from 0 to 1. A count's scale is its range. */
function meanPositions({ rows, scales, whole }: Plan): Float64Array {
  const summaries = summarizeColumns(rows.x);
  const { cols, data } = fillMissing(rows.x, summaries);
  const { columns } = whole.projections.all;
  const positions = new Float64Array(rows.x.rows);
  for (const j of columns) {
    const { min, max } = scales[j] ?? summaries[j];
    const unit = 1 / ((max - min || 1) * columns.length);
    for (let i = 0; i < positions.length; i++) positions[i] += (data[i * cols + j] - min) * unit;
  }
  return positions;
}

/** How well an office would do by averaging the indicators. Grade words go by rank, in the ratings' proportions. */
export function indicatorMeanMeasures(plan: Plan): Measures {
  const { target, rows } = plan;
  const positions = meanPositions(plan);
  if (target.rating.kind === 'number') {
    const { min, max } = target.rating.scale;
    const data = positions.map((position) => min + position * (max - min));
    return measure(target, { rows: data.length, cols: 1, data }, rows.ratings);
  }
  const ascending = sorted(rows.ratings);
  const right = ranks(positions).filter((rank, i) => ascending[Math.floor(rank) - 1] === rows.ratings[i]);
  return { accuracy: right.length / positions.length };
}
