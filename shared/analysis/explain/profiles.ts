import type { Dataset } from '../../domain/dataset.ts';
import type { Scale } from '../../domain/scale.ts';
import type { Direction } from '../../learning/inputs/scaling.ts';
import { indicatorMatrix } from '../../learning/model/model.ts';
import { columnOf } from '../../numerics/matrix.ts';
import { quantile, variance } from '../../numerics/stats.ts';
import type { Results } from '../results/results.ts';
import { evenlySpaced } from './probes.ts';

/** What is usual for one of the model's indicators. The numbers are NaN for one that is always blank. */
export interface Profile {
  name: string;
  label: string;
  scale: Scale | null;
  /** Null where neither higher nor lower is known to be better. */
  direction: Direction | null;
  /** The median. */
  typical: number;
  deviation: number;
  /** The scale, or else the range of the values. */
  span: Scale;
  /** The range of the middle 96% of the values, or of all where those are equal. */
  usual: Scale;
  /** Whether every value is a whole number. */
  whole: boolean;
}

const PROFILE_ROWS = 2000;
const TAIL = 0.02;

/** Returns the function that gives what pages call an indicator. */
export function labelsOf({ indicators }: Pick<Dataset, 'indicators'>): (name: string) => string {
  const labels = new Map(indicators.map(({ name, label }) => [name, label]));
  return (name) => labels.get(name) ?? name;
}

/** From the evaluations that the model learned from, or else from those that it scored. */
export function indicatorProfiles({ model, training, dataset }: Results): Profile[] {
  const source = training?.evaluations.length ? training : dataset;
  const evaluations = source.evaluations.filter(({ withheld }) => !withheld);
  const x = indicatorMatrix(model, { ...source, evaluations: evenlySpaced(evaluations, PROFILE_ROWS) });
  const labelOf = labelsOf(dataset);
  return model.indicators.map((name, j) => {
    const column = columnOf(x, j).sort();
    // NaN sorts last.
    const values = column.subarray(0, column.findLastIndex((value) => !Number.isNaN(value)) + 1);
    const between = (tail: number) => ({ min: quantile(values, tail), max: quantile(values, 1 - tail) });
    const middle = between(TAIL);
    return {
      name,
      label: labelOf(name),
      scale: model.scales[j],
      direction: model.directions[j],
      typical: quantile(values, 0.5),
      deviation: Math.sqrt(variance(values)),
      span: model.scales[j] ?? between(0),
      usual: middle.max > middle.min ? middle : between(0),
      whole: values.every(Number.isInteger),
    };
  });
}

/** The row that contributions are measured from. */
export function typicalRow(profiles: readonly Profile[]): Float64Array {
  return Float64Array.from(profiles, ({ typical }) => typical);
}
