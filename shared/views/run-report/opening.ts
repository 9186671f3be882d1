import type { Findings } from '../../analysis/findings/findings.ts';
import { counted, whole } from '../../domain/common/counts.ts';
import { UNDATED } from '../../domain/dataset.ts';
import type { Estimate } from '../../learning/search/outcome.ts';
import { fixed, listed, percent, sentence } from '../common/format.ts';
import { type Html, html } from '../common/html.ts';
import { bullets } from '../common/parts.ts';
import { scaleText } from '../common/score-text.ts';
import { attentionItems } from './attention.ts';

export function termsText(terms: readonly string[]): string {
  const named = terms.filter((term) => term !== UNDATED);
  return named.length > 2 ? `${named[0]} to ${named.at(-1)}` : listed(named);
}

function whatWasScored({ summary, scored, distribution, model, digits }: Findings): string {
  const { evaluations } = summary.counts;
  if (scored.length === 0) return `None of the ${counted(evaluations, 'evaluation')} could be scored.`;
  const { teachers, departments, quartiles } = distribution;
  const reach = [
    departments > 1 && ` in ${counted(departments, 'department')}`,
    summary.terms.length > 1 && ` over ${counted(summary.terms.length, 'term')}`,
  ];
  const share = scored.length < evaluations ? `${whole(scored.length)} of ` : '';
  const count = `Lectern scored ${share}${counted(evaluations, 'evaluation')}, covering ${counted(teachers, 'teacher')}${reach.filter(Boolean).join('')}.`;
  if (model.rating.kind === 'grade')
    return `${count} The possible grades are ${listed(
      model.rating.grades.map((grade) => `“${grade}”`),
      8,
    )}.`;
  const [low, high] = [quartiles.low, quartiles.high].map((score) => fixed(score, digits));
  return `${count} On a scale of ${scaleText(model)}, the middle half of the scores lie between ${low} and ${high}.`;
}

function expectedError({ rmse, accuracy, average, indicatorMean }: Estimate, digits: number): string {
  if (accuracy !== undefined) {
    return `For a teacher it has not seen, it gives the same grade as the rating ${percent(accuracy)} of the time. Giving everyone the commonest grade would match ${percent(average.accuracy ?? 0)}.`;
  }
  const plainMean = indicatorMean
    ? `, and the plain mean of the indicators by ${fixed(indicatorMean.rmse, digits)}`
    : '';
  return `For a teacher it has not seen, it typically misses the rating by ${fixed(rmse, digits)} points. Giving everyone the average would miss by ${fixed(average.rmse, digits)}${plainMean}.`;
}

function trust({ summary: { estimate, source }, model, scored, distribution, digits }: Findings): Html {
  if (model.kind === 'fce' || !estimate) {
    return html`<p>No model was learned from ratings. Each score is a weighted summary of the indicators, by fuzzy comprehensive evaluation.</p>
<p><b>Its accuracy has not been measured.</b> The range beside a score shows how much the indicators disagree with each other, not a margin of error.</p>`;
  }
  const learner =
    source === 'current-model' ? 'The model comes from an earlier run, where it learned' : 'The model learned';
  const caution =
    model.rating.kind === 'number' &&
    scored.length > 0 &&
    html`<p>Nine ratings in ten fall within about ±${fixed(distribution.medianIntervalWidth / 2, digits)} of the score. <b>Do not rank teachers whose intervals overlap.</b></p>`;
  return html`<p>${learner} from ${counted(estimate.ratings, 'rating')} of ${counted(estimate.teachers, 'teacher')}. ${expectedError(estimate, digits)}</p>${caution}`;
}

export function opening(findings: Findings): Html {
  const { status, reason } = findings.summary;
  const items = attentionItems(findings).map(
    ({ text, section }) => html`${text} <a href="#${section.id}">${section.label}</a>`,
  );
  const held =
    status === 'held' &&
    html`<p class="notice"><b>Held for review: these scores were not published, and should not be used.</b> ${reason && sentence(reason)}</p>`;
  return html`${held}<section class="opening" aria-label="Summary">
<div><h2>What was scored</h2><p>${whatWasScored(findings)}</p></div>
<div><h2>How far to trust it</h2>${trust(findings)}</div>
<div><h2>What needs attention</h2>${bullets(items) || html`<p>The checks in this report found nothing.</p>`}</div>
</section>`;
}
