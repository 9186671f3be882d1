import type { StoredSummary } from '../shared/app/queries/summary.ts';
import { counted, whole } from '../shared/domain/common/counts.ts';
import type { ColumnRole } from '../shared/domain/dataset.ts';
import type { ScoreChange } from '../shared/domain/history/score-changes.ts';
import type { FactorAnalysis } from '../shared/learning/factors/analyze.ts';
import type { Estimate, LeaderboardEntry, Measures, Winner } from '../shared/learning/search/outcome.ts';
import { sum } from '../shared/numerics/stats.ts';
import { table } from './print.ts';

const indented = (text: string) => text.replace(/^/gm, '  ');
const section = (title: string, body: string) => body && `${title}\n${indented(body)}`;

function rolesText(columns: ColumnRole[]): string {
  const byRole = Map.groupBy(columns, ({ role }) => role);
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
  const shares = [...Map.groupBy(members, (member) => member.family)]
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
  const kept = status === 'accepted' ? ' What was sent is kept, and changes no score for now.' : '';
  return `Run ${run}: ${status}.${scope ?? kept}${reason ? `\n${reason}` : ''}`;
}

function methodText({ counts, observed = 0, source, modelRun }: StoredSummary): string {
  if (!counts?.scored) return '';
  const model = modelRun ? `the model from run ${modelRun}` : 'a model of the ratings';
  const computed = {
    search: `the value of ${model}`,
    'current-model': `the value of ${model}`,
    mean: "the weighted mean of the class's indicators",
    fce: 'a fuzzy comprehensive evaluation of the indicators, which uses no ratings',
  }[source ?? 'search'];
  if (observed === 0) return `Each score is ${computed}.`;
  const answer = "the students' own answer to the overall question";
  if (observed === counts.scored) return `Each score is ${answer}. No model changes it.`;
  return `${whole(observed)} of the scores are ${answer}. Where they were not asked, the score is ${computed}.`;
}

function changesText(changes: readonly ScoreChange[]): string {
  if (changes.length === 0) return 'No score differs from the last publication.';
  const counts = [...Map.groupBy(changes, ({ change }) => change)].map(([kind, all]) => `${whole(all.length)} ${kind}`);
  return `Against the last publication: ${counts.join(', ')}.`;
}

/** A search is told in full only by the run that made it, and only where its model gives scores. */
function searchSections(summary: StoredSummary): string[] {
  const { leaderboard = [], winner, estimate, source, counts, observed = 0 } = summary;
  if (!winner || !estimate) return [];
  const isUsed = observed < (counts?.scored ?? 0) || summary.status === 'held';
  return [
    section('Leaderboard (cross-validated)', source === 'search' && isUsed ? leaderboardText(leaderboard) : ''),
    section(isUsed ? 'Model' : 'Model, for explanations only', modelText(winner, estimate)),
  ];
}

export interface Outcome {
  summary: StoredSummary;
  files: string[];
  changes?: readonly ScoreChange[];
  /** Whether the run read no file, so that all there is to say of its data has been said before. */
  hasNoFiles?: boolean;
}

/** What a run prints when it ends, with the outcome last, where the eye is. */
export function summaryText({ summary, files, changes, hasNoFiles }: Outcome): string {
  const { columns = [], factors, notes = [], drift, modelRun } = summary;
  const drifted = drift?.indicators.filter((indicator) => indicator.drifted).map(({ name }) => name) ?? [];
  const details = [
    section('Columns', rolesText(columns)),
    section('Factors', factors ? factorsText(factors) : ''),
    ...searchSections(summary),
    section('Unlike earlier terms', drifted.join(', ')),
    section('Notes', notes.join('\n')),
  ];
  return [
    [methodText(summary), changes && changesText(changes)].filter(Boolean).join(' '),
    ...(hasNoFiles && modelRun ? [] : details),
    section('Files', files.join('\n')),
    endingText(summary),
  ]
    .filter(Boolean)
    .join('\n\n');
}
