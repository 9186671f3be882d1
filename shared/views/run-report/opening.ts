import type { Findings } from '../../analysis/findings/findings.ts';
import { counted, whole } from '../../domain/common/counts.ts';
import type { Estimate } from '../../learning/search/outcome.ts';
import { fixed, listed, percent, sentence } from '../common/format.ts';
import { type Content, type Html, html } from '../common/html.ts';
import { bullets } from '../common/parts.ts';
import { scaleText } from '../common/score-text.ts';
import { attentionItems, type Item, uncheckedItems } from './attention.ts';

const HELD = 'Held for review: these scores were not published, and should not be used.';

/** If the model gives no more than this share of the scores, the opening leaves it to the section on accuracy. */
const FEW = 0.02;

function whatWasScored({ summary, scored, distribution, grades, model, digits }: Findings): string {
  const { evaluations } = summary.counts;
  if (scored.length === 0) return `None of the ${counted(evaluations, 'evaluation')} could be scored.`;
  const { teachers, departments, quartiles } = distribution;
  const reach = [
    departments > 1 && ` in ${counted(departments, 'department')}`,
    summary.terms.length > 1 && ` over ${counted(summary.terms.length, 'term')}`,
  ];
  const share = scored.length < evaluations ? `${whole(scored.length)} of ` : '';
  const count = `Lectern scored ${share}${counted(evaluations, 'evaluation')}, covering ${counted(teachers, 'teacher')}${reach.filter(Boolean).join('')}.`;
  if (model.rating.kind === 'grade' || !quartiles) {
    const words = grades.toReversed().map((grade) => `“${grade}”`);
    return `${count} The possible ${quartiles ? 'grades' : 'categories'} are ${listed(words, 8)}.`;
  }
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

function modelText({ summary: { estimate, source }, model, dataQuality, digits }: Findings): string {
  if (model.kind === 'fce') {
    return 'Each score is a weighted summary of the indicators, by fuzzy comprehensive evaluation. Its accuracy has not been measured. The range beside a score shows how much the indicators disagree with each other, not a margin of error.';
  }
  if (!estimate) {
    return `No model was learned from ratings, so a score is the weighted mean of the ${dataQuality.responses ? 'students’ answers' : 'indicators'}. It has not been checked against any other judgement.`;
  }
  const learner =
    source === 'current-model' ? 'The model comes from an earlier run, where it learned' : 'The model learned';
  return `${learner} from ${counted(estimate.ratings, 'rating')} of ${counted(estimate.teachers, 'teacher')}. ${expectedError(estimate, digits)}`;
}

function trust(findings: Findings): Content {
  const { model, scored, observed, distribution, digits } = findings;
  const others = scored.length - observed;
  const origin =
    observed === 0
      ? modelText(findings)
      : others === 0
        ? 'Each score is the students’ own overall rating. No model changes it.'
        : `${whole(observed)} of the scores are the students’ own overall ratings. The other ${whole(others)} had none, and ${others === 1 ? 'is an estimate' : 'are estimates'}. ${others > FEW * scored.length ? modelText(findings) : ''}`;
  const width = model.kind !== 'fce' && model.rating.kind === 'number' ? distribution.medianIntervalWidth : null;
  const margin = `±${fixed((width ?? 0) / 2, digits)}`;
  const meaning =
    model.kind === 'learned' && observed === 0
      ? `Nine ratings in ten fall within about ${margin} of the score.`
      : `By the chance of who answered, a typical score could be off by ${margin}, and a small class’s by more.`;
  return html`<p>${origin}</p>${width !== null && html`<p>${meaning} <b>Do not rank teachers by single scores.</b></p>`}`;
}

function list(items: Item[]): Content {
  return bullets(
    items.map(
      ({ text, section }) => html`${text} ${section.id && html`<a href="#${section.id}">${section.label}</a>`}`,
    ),
  );
}

export function opening(findings: Findings): Html {
  const { status, reason } = findings.summary;
  const unchecked = list(uncheckedItems(findings));
  const held =
    status === 'held' &&
    html`<p class="notice"><b>${HELD}</b> ${reason && sentence(reason)}</p><p class="on-every-sheet" aria-hidden="true">${HELD}</p>`;
  return html`${held}<section class="opening" aria-label="Summary">
<div><h2>What was scored</h2><p>${whatWasScored(findings)}</p></div>
<div><h2>How far to trust it</h2>${trust(findings)}</div>
<div><h2>What needs attention</h2>${list(attentionItems(findings)) || html`<p>Nothing stands out in the checks that could be made.</p>`}</div>
${unchecked && html`<div><h2>What was not checked</h2>${unchecked}</div>`}
</section>`;
}
