import type { Problem } from '../../domain/common/rejection.ts';
import type { Scale } from '../../domain/scale.ts';
import { scaleText } from '../../domain/scale.ts';
import type { Sample } from '../values/samples.ts';
import { inferScales } from '../values/scales.ts';

/** A term, or one file's share of a term. */
export interface Portion {
  label: string;
  samples: Sample[];
}

/** The share of one portion's values that must lie above the other's whole scale. */
const SHARE_ABOVE_SCALE = 0.25;
/** Fewer values than this may all lie low on their scale by chance. */
const FEWEST_VALUES = 10;
/** Values this many times above a scale's top, as 100 is to 5, show a change even in few values or a declared scale. */
const CLEAR_RATIO = 4;

function exceeds(high: Sample, low: Sample, lowScale: Scale | null, isDeclared: boolean): boolean {
  if (!lowScale || high.count === 0 || low.count === 0) return false;
  const isScaleKnown = !isDeclared && (low.count >= FEWEST_VALUES || low.evidence.scale);
  const bar = lowScale.max * (isScaleKnown ? 1 : CLEAR_RATIO);
  if (high.max <= bar) return false;
  const above = high.values().filter((value) => value > bar).length;
  return above > SHARE_ABOVE_SCALE * high.count && (isScaleKnown ? above >= 3 : true);
}

/** What shows that the same column is measured differently in two portions. */
function difference(a: Sample, b: Sample, scales: (Scale | null)[], isDeclared: boolean): string[] | undefined {
  for (const [word, value] of a.evidence.words ?? []) {
    const other = b.evidence.words?.find(([same, counts]) => same === word && counts !== value);
    if (other) return [value, other[1]].map((counts) => `counts "${word}" as ${counts}`);
  }
  if (!exceeds(a, b, scales[1], isDeclared) && !exceeds(b, a, scales[0], isDeclared)) return undefined;
  return [a, b].map(
    ({ min, max }) => `runs from ${scaleText({ min: Number(min.toPrecision(3)), max: Number(max.toPrecision(3)) })}`,
  );
}

/** Compares each portion with the one that has the most values. `declared` has one entry per sample. */
export function scaleChanges(portions: readonly Portion[], declared: readonly (Scale | undefined)[]): Problem[] {
  if (portions.length < 2) return [];
  const scales = portions.map(({ samples }) => inferScales(samples));
  const changes = declared.flatMap((scale, j) => {
    const sizes = portions.map(({ samples }) => samples[j].count);
    const base = sizes.indexOf(Math.max(...sizes));
    for (const other of portions.keys()) {
      const [i, k] = [Math.min(base, other), Math.max(base, other)];
      const [a, b] = [portions[i], portions[k]];
      const how = i !== k && difference(a.samples[j], b.samples[j], [scales[i][j], scales[k][j]], scale !== undefined);
      const name = a.samples[j].isRating ? 'the rating' : `"${a.samples[j].name}"`;
      if (how) return [`${name} ${how[0]} in ${a.label}, but ${how[1]} in ${b.label}`];
    }
    return [];
  });
  if (changes.length === 0) return [];
  const more = changes.length > 1 ? `, and ${changes.length - 1} more likewise` : '';
  const advice =
    'Convert the values, or use another programme; if the scale is the same, declare scale or likert in the programme file';
  return [{ cause: `the scale changes: ${changes[0]}${more}. ${advice}` }];
}
