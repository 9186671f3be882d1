import { type InputFile, UNDATED } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { SearchSettings } from '../../domain/programme/scoring.ts';
import { readDrop } from '../../intake/read/read-drop.ts';
import { type Comparison, compareFamilies } from '../../learning/compare/compare.ts';

/** What a caller may set in place of the programme's own values. */
export interface CompareOptions {
  models?: string[];
  search?: SearchSettings['effort'];
  seed?: number;
  splits?: number;
}

/** Compares the model families on a file's ratings. Nothing is stored. */
export async function compareOnFile(file: InputFile, given: Programme, options: CompareOptions): Promise<Comparison> {
  const { seed = given.seed, models = given.search.models, search: effort = given.search.effort } = options;
  const programme = { ...given, seed, search: { ...given.search, models, effort } };
  return compareFamilies(await readDrop(file, programme, UNDATED), programme, options.splits);
}
