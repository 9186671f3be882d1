import type { Matrix } from '../matrix.ts';
import code from './generated/anfis.ts';
import { addressOf, kernels } from './memory.ts';

type Name =
  | 'setPartition'
  | 'membership'
  | 'fuzzify'
  | 'addPremiseGradient'
  | 'fireRules'
  | 'timesTerms'
  | 'applyToTerms'
  | 'addMoments'
  | 'spreadMoments'
  | 'primalGradients'
  | 'packPanels'
  | 'ruleKernel'
  | 'mirrorKernel'
  | 'addDualGradients';

export const anfisKernel = kernels<Record<Name, (...values: number[]) => number> & { GRAM_BLOCK: { value: number } }>(
  code,
);

/** Calls a function of assembly/anfis.ts. A matrix stands for its address; one that is written must be `kernelMatrix`. */
export function call(name: Name, ...values: (number | Matrix)[]): number {
  return anfisKernel()[name](...values.map((value) => (typeof value === 'number' ? value : addressOf(value.data))));
}
