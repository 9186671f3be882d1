import { UNDATED } from '../../shared/domain/dataset.ts';
import type { SearchSettings } from '../../shared/domain/programme.ts';
import { readDrop } from '../../shared/intake/read/read-drop.ts';
import { type Comparison, compareFamilies } from '../../shared/learning/compare/compare.ts';
import { loadProgramme, readInput } from '../files.ts';
import { print, printJson, table } from '../print.ts';

interface Options {
  config?: string;
  models?: string[];
  search?: SearchSettings['effort'];
  seed?: number;
  splits?: number;
  json?: boolean;
}

function comparisonText({ ratings, splits, criterion, families, tests }: Comparison): string {
  const best = families[0].family;
  const rows = families.map(({ family, mse, rmse, mae, accuracy, relativeAccuracy, seconds }) => {
    const test = tests.find(({ first, second }) => first === best && second === family);
    const percents = [accuracy, relativeAccuracy].map((share) =>
      share === null ? '' : `${(100 * share).toFixed(1)}%`,
    );
    return [
      family,
      ...[mse, rmse, mae].map((error) => error.toPrecision(4)),
      ...percents,
      seconds,
      test?.p,
      test?.correctedP,
    ];
  });
  return [
    `Means over ${splits} splits of ${ratings} ratings. Each tests on a fifth of them, and no teacher is on both sides.`,
    table(['family', 'MSE', 'RMSE', 'MAE', 'accuracy', 'relative', 'seconds', 'p', 'corrected p'], rows),
    [
      'accuracy: grades that are right. relative: one less the mean relative error. seconds: to tune, train and predict.',
      `p: paired t-test of ${criterion === 'mse' ? 'MSE' : 'accuracy'} against ${best}. ` +
        'The splits overlap, so go by the corrected p (Nadeau and Bengio).',
    ].join('\n'),
  ].join('\n\n');
}

export async function compare(file: string, options: Options): Promise<void> {
  const given = await loadProgramme(options.config);
  const { seed = given.seed, models = given.search.models, search: effort = given.search.effort } = options;
  const programme = { ...given, seed, search: { ...given.search, models, effort } };
  const comparison = compareFamilies(await readDrop(readInput(file), programme, UNDATED), programme, options.splits);
  if (options.json) printJson(comparison);
  else print(comparisonText(comparison));
}
