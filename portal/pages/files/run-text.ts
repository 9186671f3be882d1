/** Runs in the office's words. */
import { some } from '../../../shared/domain/common/names.ts';
import { UNDATED } from '../../../shared/domain/dataset.ts';
import type { RunRecord } from '../../../shared/store/run-records.ts';
import { type Html, html } from '../../../shared/views/common/html.ts';
import { badge, type Tone } from '../../views/controls.ts';

export const STATUSES: Record<RunRecord['status'], { label: string; tone: Tone; meaning: string }> = {
  running: { label: 'Running', tone: 'quiet', meaning: 'Lectern is working.' },
  published: { label: 'Done', tone: 'good', meaning: 'The scores are ready.' },
  accepted: { label: 'Accepted', tone: 'good', meaning: 'It is in use from now on. There was nothing to score.' },
  rejected: { label: 'Refused', tone: 'warning', meaning: 'No score has changed.' },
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
  retrain: 'Rescoring',
  exclude: 'Exclusion',
};

const DONE: Record<RunRecord['kind'], string> = {
  drop: 'Files scored',
  close: 'Term closed',
  retrain: 'Term scored again',
  exclude: 'Evaluation excluded',
};

export function runTitle({ kind, status }: RunRecord): string {
  return status === 'published' ? DONE[kind] : `${KINDS[kind]} ${STATUSES[status].label.toLowerCase()}`;
}

/** A roster that holds for all terms is sent without one, which is nothing to show. */
export const termsOf = ({ terms }: RunRecord) =>
  some(
    terms.filter((term) => term !== UNDATED),
    3,
  );

export const statusBadge = ({ status }: Pick<RunRecord, 'status'>) =>
  badge(STATUSES[status].label, STATUSES[status].tone);

const LONGEST_OPEN_LIST = 40;

/** A receipt is plain text: a verdict, some sentences, and then lists whose items are indented under a title. */
export function receiptView({ file, text }: { file: string; text: string }): Html {
  const [opening, ...blocks] = text
    .trim()
    .split(/\n{2,}/)
    .map((block) => block.split('\n'));
  const parts = blocks.map(([title, ...lines]) => {
    const items = html`<ul>${lines.map((line) => html`<li>${line.trim()}</li>`)}</ul>`;
    if (lines.length > LONGEST_OPEN_LIST) return html`<details><summary>${title}</summary>${items}</details>`;
    return lines.length > 0 ? html`<h4>${title}</h4>${items}` : html`<p>${title}</p>`;
  });
  return html`<div class="card receipt"><h3>${file}</h3>${opening.slice(1).map((line) => html`<p>${line}</p>`)}${parts}</div>`;
}
