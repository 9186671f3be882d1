export { addDualGradients, packPanels, ruleKernel } from './lib/anfis-dual';
export {
  addMoments,
  applyToTerms,
  fireRules,
  GRAM_BLOCK,
  primalGradients,
  spreadMoments,
  timesTerms,
} from './lib/anfis-primal';
export { addPremiseGradient, fuzzify, membership, setPartition } from './lib/memberships';
