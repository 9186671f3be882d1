import type { Family } from '../estimators/family.ts';
import { anfis } from './anfis.ts';
import { boosting } from './boosting.ts';
import { bp } from './bp.ts';
import { decisionTree } from './decision-tree.ts';
import { discriminant } from './discriminant.ts';
import { fnn } from './fnn.ts';
import { gaBp } from './ga-bp.ts';
import { gaSvm } from './ga-svm.ts';
import { gwoBp } from './gwo-bp.ts';
import { hmipsoBp } from './hmipso-bp.ts';
import { kMeans } from './k-means.ts';
import { knn } from './knn.ts';
import { linear } from './linear.ts';
import { naiveBayes } from './naive-bayes.ts';
import { nfis } from './nfis.ts';
import { psoBp } from './pso-bp.ts';
import { randomForest } from './random-forest.ts';
import { svm } from './svm.ts';
import { tsFuzzy } from './ts-fuzzy.ts';

/** Every family, simplest first: `prefer: simplest` goes by this order. */
export const FAMILIES: readonly Family[] = [
  linear,
  naiveBayes,
  discriminant,
  decisionTree,
  kMeans,
  knn,
  nfis,
  fnn,
  tsFuzzy,
  anfis,
  svm,
  gaSvm,
  randomForest,
  boosting,
  bp,
  psoBp,
  gaBp,
  gwoBp,
  hmipsoBp,
];

export function familyNamed(name: string): Family {
  const family = FAMILIES.find((candidate) => candidate.name === name);
  if (!family) throw new Error(`This version has no model family called ${name}.`);
  return family;
}
