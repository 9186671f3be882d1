import { type InputFile, UNDATED } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { SearchSettings } from '../../domain/programme/scoring.ts';
import { readDrop } from '../../intake/read/read-drop.ts';
import { type Figures, figuresOf } from '../../learning/claims/figures.ts';
import { claimsFor, experimentOn, type TestedComparison, testClaims } from '../../learning/claims/verdicts.ts';
import { compareFamilies } from '../../learning/compare/compare.ts';
import { splitsOf } from '../../learning/compare/splits.ts';

export interface CompareOptions {
  /** These three take the place of the programme's own values. */
  models?: string[];
  search?: SearchSettings['effort'];
  seed?: number;
  splits?: number;
  /** Whether to test the papers' claims, which is the default, and to work out their figures too. */
  claims?: boolean;
  figures?: boolean;
  onProgress?(activity: string): void;
}

const DEFAULT_SPLITS = 10;

/** Compares the model families on a file's ratings, and tests the papers' claims on them. Nothing is stored. */
export async function compareOnFile(
  file: InputFile,
  given: Programme,
  options: CompareOptions,
): Promise<TestedComparison & { figures?: Figures }> {
  const { seed = given.seed, models = given.search.models, search: effort = given.search.effort, onProgress } = options;
  const programme = { ...given, seed, search: { ...given.search, models, effort } };
  const splits = splitsOf(await readDrop(file, programme, UNDATED), programme, options.splits ?? DEFAULT_SPLITS);
  const comparison = compareFamilies(splits, (index) =>
    onProgress?.(`Comparing families: split ${index + 1} of ${splits.count}`),
  );
  const claims =
    options.claims === false
      ? []
      : claimsFor(
          splits.dataset,
          comparison.families.map(({ family }) => family),
        );
  if (claims.length === 0) return { ...comparison, claims: [], claimRatings: 0 };

  const experiment = experimentOn(splits, programme);
  const tested = testClaims(experiment, claims, ({ paper }) =>
    onProgress?.(`Testing the claims of the ${paper} paper`),
  );
  const result = { ...comparison, claims: tested, claimRatings: experiment.ratings };
  if (!options.figures) return result;
  onProgress?.('Working out the figures');
  return { ...result, figures: figuresOf(experiment, claims) };
}
