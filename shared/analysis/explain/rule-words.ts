import type { Scale } from '../../domain/scale.ts';
import type { Premise, RuleSet } from '../../learning/model/rules.ts';
import { clamp, sum } from '../../numerics/stats.ts';
import type { Profile } from './profiles.ts';

export const LEVELS = ['very low', 'low', 'middling', 'high', 'very high'];

/** A premise with the words for its input and for its curve. */
export interface Condition extends Premise {
  level: string;
}

/**
 * An indicator's level counts standard deviations from its typical value, since its range may be set by a few outliers.
 * A factor's is the fifth of its range. A factor is named after its leading indicator, because a model's factors come
 * from the rated evaluations alone, and their numbers need not be those of the run's factor analysis.
 */
export function inWords(
  premise: Premise,
  profiles: readonly Pick<Profile, 'name' | 'label' | 'typical' | 'deviation'>[],
): Condition {
  const { input, leading, from, to, peak } = premise;
  const { typical, deviation } = profiles.find(({ name }) => name === input) ?? {
    typical: (from + to) / 2,
    deviation: (to - from) / LEVELS.length,
  };
  const labelOf = (name: string) => profiles.find((profile) => profile.name === name)?.label ?? name;
  const labels = leading?.map(labelOf);
  const middle = (LEVELS.length - 1) / 2;
  const steps = clamp(Math.round((peak - typical) / deviation) || 0, -middle, middle);
  return {
    ...premise,
    leading: labels,
    input: labels ? `the ${labels[0]} factor` : labelOf(input),
    level: LEVELS[middle + steps],
  };
}

/** A rule's conditions with those of one level together, the fewest first, so that a long rule is still a sentence. */
export function byLevel(premises: readonly Condition[]): { inputs: string[]; level: string }[] {
  return LEVELS.toReversed()
    .map((level) => ({ inputs: premises.filter((own) => own.level === level).map(({ input }) => input), level }))
    .filter(({ inputs }) => inputs.length > 0)
    .sort((a, b) => a.inputs.length - b.inputs.length);
}

/** The inputs, by position, on which the rules differ most: the ones that tell them apart. */
export function distinguishingInputs(rules: readonly { premises: Premise[] }[], count: number): number[] {
  const spreads = (rules[0]?.premises ?? []).map(({ from, to }, input) => {
    const peaks = rules.map(({ premises }) => premises[input].peak);
    return { input, spread: (Math.max(...peaks) - Math.min(...peaks)) / (to - from || 1) };
  });
  return spreads
    .sort((a, b) => b.spread - a.spread)
    .slice(0, count)
    .map(({ input }) => input)
    .sort((a, b) => a - b);
}

const INPUTS_DRAWN = 3;
/** Shares of the firing strength, and of the scores' scale. */
const LEAST_STRENGTH = 0.1;
const LEAST_CONTRAST = 0.02;

export interface WordedRules extends Pick<RuleSet, 'family' | 'weight'> {
  rules: { premises: Condition[]; score: number; grade: string }[];
  /** These rules' share of the firing strength of all the model's rules. */
  strength: number;
  /** The positions of the inputs whose membership curves are worth drawing. */
  inputsDrawn: number[];
}

/** Null if they say nothing: if they carry little of the weight, or all read alike, or all conclude much the same. */
export function rulesInWords(
  { family, weight, rules }: RuleSet,
  profiles: readonly Profile[],
  scale: Scale,
): WordedRules | null {
  const worded = rules.map((rule) => ({
    ...rule,
    premises: rule.premises.map((premise) => inWords(premise, profiles)),
  }));
  const wordingOf = (rule: (typeof worded)[number]) => rule.premises.map(({ level }) => level).join();
  const distinct = [...Map.groupBy(worded, wordingOf).values()].map(([strongest]) => strongest);
  const strength = sum(distinct.map((rule) => rule.strength));
  const conclusions = distinct.map(({ score }) => score);
  const contrast = (Math.max(...conclusions) - Math.min(...conclusions)) / (scale.max - scale.min);
  if (strength < LEAST_STRENGTH || !(contrast >= LEAST_CONTRAST)) return null;
  return { family, weight, rules: distinct, strength, inputsDrawn: distinguishingInputs(distinct, INPUTS_DRAWN) };
}
