export { addDualGradients, mirrorKernel, packPanels, ruleKernel } from './anfis/dual';
export { addPremiseGradient, fuzzify, membership, setPartition } from './anfis/memberships';
export {
  addMoments,
  applyToTerms,
  fireRules,
  GRAM_BLOCK,
  primalGradients,
  spreadMoments,
  timesTerms,
} from './anfis/primal';
