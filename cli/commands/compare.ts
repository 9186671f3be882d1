import { type CompareOptions, compareOnFile } from '../../shared/app/queries/compare.ts';
import type { Comparison } from '../../shared/learning/compare/compare.ts';
import { loadProgramme, readInput } from '../files.ts';
import { print, printJson, table } from '../print.ts';

interface Options extends CompareOptions {
  config?: string;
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
  const programme = await loadProgramme(options.config);
  const comparison = await compareOnFile(readInput(file), programme, options);
  if (options.json) printJson(comparison);
  else print(comparisonText(comparison));
}
