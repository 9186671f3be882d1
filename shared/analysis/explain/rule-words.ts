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
  profiles: readonly Pick<Profile, 'name' | 'typical' | 'deviation'>[],
): Condition {
  const { input, leading, from, to, peak } = premise;
  const { typical, deviation } = profiles.find(({ name }) => name === input) ?? {
    typical: (from + to) / 2,
    deviation: (to - from) / LEVELS.length,
  };
  const middle = (LEVELS.length - 1) / 2;
  const steps = clamp(Math.round((peak - typical) / deviation) || 0, -middle, middle);
  return { ...premise, input: leading ? `the ${leading[0]} factor` : input, level: LEVELS[middle + steps] };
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

export interface WordedRules extends Pick<RuleSet, 'family' | 'weight'> {
  rules: { premises: Condition[]; score: number; grade: string }[];
  /** These rules' share of the firing strength of all the model's rules. */
  strength: number;
  /** The positions of the inputs whose membership curves are worth drawing. */
  inputsDrawn: number[];
}

export function rulesInWords({ family, weight, rules }: RuleSet, profiles: readonly Profile[]): WordedRules {
  return {
    family,
    weight,
    rules: rules.map((rule) => ({ ...rule, premises: rule.premises.map((premise) => inWords(premise, profiles)) })),
    strength: sum(rules.map(({ strength }) => strength)),
    inputsDrawn: distinguishingInputs(rules, INPUTS_DRAWN),
  };
}
