import type { Findings } from '../../analysis/findings/findings.ts';
import type { RunSummary } from '../../analysis/results/summary.ts';
import { counted, whole } from '../../domain/common/counts.ts';
import type { Estimate, Measures } from '../../learning/search/outcome.ts';
import type { ChartData } from '../common/chart-data.ts';
import { fixed, listed, methodName, percent } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { chart, folded, type Section, table } from '../common/parts.ts';

const BASELINE_REACH = 1.25;

const errorOf = (measures: Measures | null) => measures?.rmse ?? measures?.brier;

export function measuresText({ rmse, mae, accuracy, brier }: Measures, digits: number): string {
  return accuracy === undefined
    ? `a typical miss of ${fixed(rmse, digits + 1)} points (RMSE; MAE ${fixed(mae, digits + 1)})`
    : `${percent(accuracy)} of grades right (Brier score ${fixed(brier, 3)})`;
}

function leaderboardChart({ leaderboard, winner }: RunSummary, estimate: Estimate): Content {
  const rows: ChartData['leaderboard']['rows'] = [];
  const add = (label: string, value: number | undefined, kind: (typeof rows)[number]['kind'], error = 0) => {
    if (value !== undefined && Number.isFinite(value)) rows.push({ label, value, error, kind });
  };
  for (const entry of leaderboard) {
    const [name, chosen] = [methodName(entry.family), entry.family === winner?.family];
    add(chosen ? `${name} (chosen)` : name, errorOf(entry), chosen ? 'winner' : 'family', entry.standardError);
  }
  // A baseline that is far behind would squeeze the methods together, so it is named in the caption instead.
  const reach = BASELINE_REACH * Math.max(...rows.map(({ value }) => value));
  const behind: string[] = [];
  const baselines = [
    ['The mean of the indicators', errorOf(estimate.indicatorMean)],
    ['The same score for everyone', errorOf(estimate.average)],
  ] as const;
  for (const [name, value = Number.NaN] of baselines) {
    if (value > reach) behind.push(`${name.toLowerCase()} (${value.toPrecision(3)})`);
    else add(name, value, 'baseline');
  }
  const measure = estimate.rmse === undefined ? 'Error (Brier score)' : 'Typical miss (RMSE)';
  return chart(
    'leaderboard',
    { measure, rows: rows.sort((a, b) => a.value - b.value) },
    {
      title: 'Leaderboard.',
      note: `Further left is better. Lines reach one standard error each way, so methods whose lines overlap are about as good.${behind.length > 0 ? ` Too far right to draw: ${listed(behind)}.` : ''}`,
    },
  );
}

function leaderboardTable({ summary, model, digits }: Findings): Content {
  const numeric = model.rating.kind === 'number';
  return table(
    'Leaderboard',
    ['Method', ...(numeric ? ['#RMSE', '#MAE'] : ['#Brier', '#Accuracy']), '#Trials', '#Failed'],
    summary.leaderboard.map((entry) => [
      html`${methodName(entry.family)}<br><small class="muted">${entry.family}</small>`,
      fixed(errorOf(entry), numeric ? digits + 1 : 3),
      entry.accuracy === undefined ? fixed(entry.mae, digits + 1) : percent(entry.accuracy),
      whole(entry.trials),
      whole(entry.diverged + entry.timedOut),
    ]),
  );
}

function predictedAgainstRated({ predictions, fit, model, grades, digits }: Findings): Content {
  if (predictions.length === 0) return null;
  if (model.rating.kind === 'grade') {
    const cell = (count: number, agreed: boolean) => (agreed ? html`<b>${whole(count)}</b>` : whole(count));
    return html`<figure><figcaption><b>Predicted against rated.</b> The counts in bold are the evaluations on which the two agree.</figcaption>${table(
      'Predicted against rated',
      ['Rated', ...grades.map((grade) => `#Predicted ${grade}`)],
      fit.confusion.map((row, r) => [grades[r], ...row.map((count, p) => cell(count, p === r))]),
    )}</figure>`;
  }
  const points = fit.sample.map(({ score, rating }): [number, number] => [
    Number(score.toFixed(digits + 1)),
    Number(rating.toFixed(digits + 1)),
  ]);
  const sample = points.length < predictions.length ? ` A sample of ${whole(points.length)} is drawn.` : '';
  return chart(
    'agreement',
    { points },
    { title: 'Predicted against rated.', note: `Each dot is a rated evaluation; on the line the two agree.${sample}` },
  );
}

function validationText({ summary: { validation }, digits }: Findings): Content {
  if (!validation) return null;
  const { term, ratings, challenger, incumbent, replaces } = validation;
  const verdict = replaces ? 'so the new model replaces it' : 'so it stays';
  return html`<p>Trained on earlier terms and tested on the ${counted(ratings, 'rating')} of ${term}, the new model had ${measuresText(challenger, digits)}.${incumbent && ` The previous model had ${measuresText(incumbent, digits)}, ${verdict}.`}</p>`;
}

export function accuracySection(findings: Findings): Section | null {
  const { summary, digits } = findings;
  if (!summary.estimate) return null;
  const methods = counted(summary.leaderboard.length, 'method');
  const body = html`<p>${summary.source === 'current-model' ? `When this model was chosen, ${methods}` : methods} competed, each tested on teachers that it had not learned from. The best result of many is partly luck; with that taken out, expect ${measuresText(summary.estimate, digits)}.${findings.observed > 0 && ' The model gives a score only where the students gave no overall rating.'}</p>
${validationText(findings)}
<div class="columns wide-first">${leaderboardChart(summary, summary.estimate)}${predictedAgainstRated(findings)}</div>
${folded('The leaderboard in numbers', leaderboardTable(findings))}`;
  return { id: 'accuracy', title: findings.observed > 0 ? 'The model’s accuracy' : 'Accuracy', body };
}
