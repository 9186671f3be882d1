import type { Appeal, AppealAnswer } from '../../../shared/domain/reply.ts';
import { type Html, html } from '../../../shared/views/common/html.ts';
import { badge, quotation } from '../../views/controls.ts';
import { time } from '../../views/time.ts';

const OUTCOMES: Record<AppealAnswer['outcome'], string> = {
  excluded: 'Upheld and excluded',
  upheld: 'Upheld',
  declined: 'Declined',
};

export function appealBadge({ answer }: Appeal): Html {
  if (!answer) return badge('Waiting for the office', 'warning');
  return badge(OUTCOMES[answer.outcome], answer.outcome === 'declined' ? 'quiet' : 'good');
}

/** An appeal and its answer, as both sides see them. */
export function appealView(appeal: Appeal): Html {
  const { text, at, answer } = appeal;
  return html`<div class="appeal"><p><b>Appeal</b> of ${time(at)} ${appealBadge(appeal)}</p>${quotation(text)}
${answer && html`<p><b>The office’s answer</b> of ${time(answer.at)}</p>${quotation(answer.text)}`}</div>`;
}
