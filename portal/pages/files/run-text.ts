/** Runs in the office's words. */
import type { RunRecord } from '../../../shared/store/run-records.ts';
import { type Html, html } from '../../../shared/views/common/html.ts';
import { badge, type Tone } from '../../views/controls.ts';

export const STATUSES: Record<RunRecord['status'], { label: string; tone: Tone; meaning: string }> = {
  running: { label: 'Running', tone: 'quiet', meaning: 'Lectern is working.' },
  published: { label: 'Scored', tone: 'good', meaning: 'The scores are ready.' },
  accepted: { label: 'Kept', tone: 'good', meaning: 'It is in use from now on. There was nothing to score.' },
  rejected: { label: 'Not used', tone: 'warning', meaning: 'No score has changed.' },
  held: {
    label: 'Held for review',
    tone: 'warning',
    meaning: 'The files were read, but their scores are held back. The earlier scores stand.',
  },
  superseded: {
    label: 'Overtaken',
    tone: 'quiet',
    meaning: 'The files were accepted, and a later run has scored them.',
  },
  failed: {
    label: 'Failed',
    tone: 'warning',
    meaning: 'Lectern failed, through no fault of yours. No score has changed. Try again.',
  },
};

export const KINDS: Record<RunRecord['kind'], string> = {
  drop: 'Upload',
  close: 'Closing',
  retrain: 'Retraining',
  exclude: 'Exclusion',
};

export const statusBadge = ({ status }: Pick<RunRecord, 'status'>) =>
  badge(STATUSES[status].label, STATUSES[status].tone);

/** A receipt is plain text: a verdict, some sentences, and then lists whose items are indented under a title. */
export function receiptView({ file, text }: { file: string; text: string }): Html {
  const [opening, ...blocks] = text
    .trim()
    .split(/\n{2,}/)
    .map((block) => block.split('\n'));
  const parts = blocks.map(([title, ...lines]) => {
    const items = html`<ul>${lines.map((line) => html`<li>${line.trim()}</li>`)}</ul>`;
    return lines.length > 0 ? html`<h4>${title}</h4>${items}` : html`<p>${title}</p>`;
  });
  return html`<div class="card receipt"><h3>${file}</h3>${opening.slice(1).map((line) => html`<p>${line}</p>`)}${parts}</div>`;
}
