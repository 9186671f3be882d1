import { fromRows, type Matrix } from '../../numerics/matrix.ts';
import type { MembershipCurve } from '../estimators/family.ts';
import { familyNamed } from '../families/registry.ts';
import type { InputKind } from '../inputs/input-kind.ts';
import { applyScaling, project } from '../inputs/scaling.ts';
import { gradesOf, type LearnedModel, type Member, scoresOf, toOutputs } from './learned.ts';
import type { Model } from './model.ts';

export interface Premise {
  input: string;
  /** For a factor: the indicators that weigh most in it. */
  leading?: string[];
  /** The input's range in training, over which `samples` are evenly spaced. Factor scores run from 0 to 1. */
  from: number;
  to: number;
  peak: number;
  samples: number[];
}

export interface RuleSet {
  family: string;
  inputs: InputKind;
  /** The family's share in the scores; 0 when it only illustrates. */
  weight: number;
  /** Strongest first, each with its share of the firing strength and what it concludes at its centre. */
  rules: { strength: number; premises: Premise[]; score: number; grade: string }[];
}

const NAMES_PER_FACTOR = 3;

function premiseOf(model: LearnedModel, { projection }: Member, { input, peak, samples }: MembershipCurve): Premise {
  const { columns, factors } = projection;
  if (factors) {
    const weights = factors.weights[input];
    const leading = columns.map((_, j) => j).sort((a, b) => weights[b] - weights[a]);
    const names = leading.slice(0, NAMES_PER_FACTOR).map((j) => model.indicators[columns[j]]);
    return { input: `factor ${input + 1} (${names.join(', ')})`, leading: names, from: 0, to: 1, peak, samples };
  }
  const { min, max } = model.scaling.columns[columns[input]];
  return { input: model.indicators[columns[input]], from: min, to: max, peak: min + peak * (max - min), samples };
}

/** The rules that fire most on `x` (raw values), from the heaviest fuzzy member or else the model's illustration. */
export function fuzzyRules(model: Model, x: Matrix, count: number): RuleSet | null {
  if (model.kind !== 'learned') return null;
  const member = model.members.find(({ family }) => familyNamed(family).rules) ?? model.illustration;
  if (!member) return null;
  const inputs = project(member.projection, applyScaling(model.scaling, x));
  const rules = familyNamed(member.family).rules?.(member.state, inputs, count) ?? [];
  const outputs = toOutputs(model, model.standardization, fromRows(rules.map(({ conclusion }) => conclusion)));
  const [scores, grades] = [scoresOf(model, outputs), gradesOf(model, outputs)];
  return {
    family: member.family,
    inputs: member.inputs,
    weight: member.weight,
    rules: rules.map(({ strength, premises }, r) => ({
      strength,
      premises: premises.map((curve) => premiseOf(model, member, curve)),
      score: scores[r],
      grade: grades[r],
    })),
  };
}
