import type { StoredSummary } from '../shared/app/queries/summary.ts';
import { groupBy } from '../shared/domain/common/collections.ts';
import { counted, whole } from '../shared/domain/common/counts.ts';
import type { ColumnRole } from '../shared/domain/dataset.ts';
import type { FactorAnalysis } from '../shared/learning/factors/analyze.ts';
import type { Estimate, LeaderboardEntry, Measures, Winner } from '../shared/learning/search/outcome.ts';
import { sum } from '../shared/numerics/stats.ts';
import { table } from './print.ts';

const WITHOUT_SEARCH = new Map<StoredSummary['source'], string>([
  ['fce', 'fce: fuzzy comprehensive evaluation, which uses no ratings'],
  ['mean', "mean: the indicators' weighted mean, wherever students gave no overall rating"],
]);

const indented = (text: string) => text.replace(/^/gm, '  ');
const section = (title: string, body: string) => body && `${title}\n${indented(body)}`;

function rolesText(columns: ColumnRole[]): string {
  const byRole = groupBy(columns, ({ role }) => role);
  const describe = ({ column, reason }: ColumnRole) => (reason ? `${column} (${reason})` : column);
  return [...byRole].map(([role, members]) => `${role}: ${members.map(describe).join(', ')}`).join('\n');
}

function factorsText({ factors, kmo, alpha, retained, indicators, varianceShares }: FactorAnalysis): string {
  const explained = Math.round(100 * sum(varianceShares));
  return [
    `${counted(factors, 'factor')}, with ${explained}% of the variance`,
    `${retained.length} of ${counted(indicators.length, 'indicator')} retained`,
    ...(kmo === null ? [] : [`KMO ${kmo.toFixed(2)}`]),
    ...(alpha === null ? [] : [`alpha ${alpha.toFixed(2)}`]),
  ].join('; ');
}

function leaderboardText(entries: LeaderboardEntry[]): string {
  if (entries.length === 0) return '';
  const measures = entries[0].accuracy === undefined ? (['rmse', 'mae'] as const) : (['brier', 'accuracy'] as const);
  return table(
    ['family', 'inputs', ...measures, 'trials', 'fits'],
    entries.map((entry) => [
      entry.family,
      entry.inputs,
      ...measures.map((name) => entry[name]),
      entry.trials,
      entry.fits,
    ]),
  );
}

function errorText({ rmse, accuracy, brier }: Measures): string {
  if (accuracy === undefined) return `RMSE ${rmse?.toPrecision(3)}`;
  return `${(100 * accuracy).toFixed(1)}% of grades right${brier === undefined ? '' : `, Brier score ${brier.toFixed(3)}`}`;
}

function modelText({ family, members }: Winner, estimate: Estimate): string {
  const shares = [...groupBy(members, (member) => member.family)]
    .map(([name, trials]) => ({ name, share: sum(trials.map(({ weight }) => weight)) }))
    .sort((a, b) => b.share - a.share)
    .map(({ name, share }) => `${name} ${Math.round(100 * share)}%`)
    .join(', ');
  return [
    members.length > 1 ? `${family} of ${shares}` : family,
    `On new teachers, expect: ${errorText(estimate)}`,
    `Predicting the average: ${errorText(estimate.average)}`,
    ...(estimate.indicatorMean ? [`The plain mean of the indicators: ${errorText(estimate.indicatorMean)}`] : []),
  ].join('\n');
}

function endingText({ run, status, reason, counts, terms }: StoredSummary): string {
  const span = terms.length > 3 ? `${terms.length} terms, ${terms[0]} to ${terms.at(-1)}` : terms.join(', ');
  const scope = counts && ` ${whole(counts.scored)} of ${counted(counts.evaluations, 'evaluation')} scored (${span}).`;
  const kept = status === 'accepted' ? ' The files are kept, and change no score for now.' : '';
  return `Run ${run}: ${status}.${scope ?? kept}${reason ? `\n${reason}` : ''}`;
}

/** What a run prints when it ends, with the outcome last, where the eye is. */
export function summaryText(summary: StoredSummary, files: string[]): string {
  const { columns = [], factors, leaderboard = [], winner, estimate, notes = [], source, modelRun, drift } = summary;
  const drifted = drift?.indicators.filter((indicator) => indicator.drifted).map(({ name }) => name) ?? [];
  return [
    section('Columns', rolesText(columns)),
    section('Factors', factors ? factorsText(factors) : ''),
    section('Leaderboard (cross-validated)', source === 'search' ? leaderboardText(leaderboard) : ''),
    section(modelRun ? `Model, from run ${modelRun}` : 'Model', winner && estimate ? modelText(winner, estimate) : ''),
    section('Model', WITHOUT_SEARCH.get(source) ?? ''),
    section('Unlike earlier terms', drifted.join(', ')),
    section('Notes', notes.join('\n')),
    section('Files', files.join('\n')),
    endingText(summary),
  ]
    .filter(Boolean)
    .join('\n\n');
}
