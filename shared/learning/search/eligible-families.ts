import { quoted } from '../../domain/common/names.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { SearchSettings } from '../../domain/programme/scoring.ts';
import type { Family } from '../estimators/family.ts';
import { FAMILIES } from '../families/registry.ts';
import { BLEND } from '../model/learned.ts';

/** The families that take part in a search. A `models` list that names only `blend` admits them all. */
export function eligibleFamilies({ models = [], readable }: SearchSettings, grades: boolean): Family[] {
  const named = models.filter((name) => name !== BLEND);
  const wanted = FAMILIES.filter(({ name }) => named.length === 0 || named.includes(name));
  const rules: [rule: string, admits: (family: Family) => boolean][] = [
    ['"readable" admits only', (family) => !readable || family.readable],
    ['numeric ratings can be learned only by', (family) => !family.gradesOnly || grades],
  ];
  const admitted = wanted.filter((family) => rules.every(([, admits]) => admits(family)));
  if (admitted.length > 0) return admitted;
  const reasons = rules
    .filter(([, admits]) => !wanted.every(admits))
    .map(([rule, admits]) => `${rule} ${FAMILIES.flatMap((family) => (admits(family) ? family.name : [])).join(', ')}`);
  throw new Rejection(`None of the models ${quoted(named)} can take part: ${reasons.join('; ')}.`);
}

/** Whether the families' predictions may be blended, and whether the blend was asked for by itself. */
export function blending({ models, readable }: SearchSettings): 'never' | 'if-best' | 'always' {
  if (readable || (models && !models.includes(BLEND))) return 'never';
  return models?.every((name) => name === BLEND) ? 'always' : 'if-best';
}
