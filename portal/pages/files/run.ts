/** One run: its progress, then its receipts and, for the office, its report and what it changed. */
import { runChanges } from '../../../shared/app/queries/changes.ts';
import { readSummary, runReceipts } from '../../../shared/app/queries/summary.ts';
import { counted, whole } from '../../../shared/domain/common/counts.ts';
import type { ScoreChange } from '../../../shared/domain/history/score-changes.ts';
import type { Score } from '../../../shared/domain/score.ts';
import { runKeys } from '../../../shared/store/keys.ts';
import { findTerm } from '../../../shared/store/programme-state.ts';
import { type RunRecord, readRun } from '../../../shared/store/run-records.ts';
import { plain } from '../../../shared/views/common/format.ts';
import { type Content, html } from '../../../shared/views/common/html.ts';
import { link, linkHere } from '../../core/links.ts';
import { type Answer, NotFound, parameter, type Route, type Visit } from '../../core/route.ts';
import { buttons, callout, heading, linkButton, table, unseen } from '../../views/controls.ts';
import { paged } from '../../views/paging.ts';
import { time } from '../../views/time.ts';
import { evaluationName, hasScores, isExcluded, namedRun, scoredRun, termName } from '../common/lookup.ts';
import { HTML_TYPE } from '../common/sheets.ts';
import { exportLinks } from '../office/exports.ts';
import { receiptView, runTitle, STATUSES, termsOf } from './run-text.ts';

const STAGES = ['Reading and checking', 'Scoring', 'Writing the report'];
/** How long a run that has left no record yet is taken to be in the queue. */
const QUEUE_MS = 60 * 60_000;

/** A run's id starts with the time at which it was asked for. */
function ageOf(run: string): number {
  return Date.now() - Date.parse(run.replace(/^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d).*/, '$1-$2-$3T$4:$5:$6Z'));
}

async function progressPage(visit: Visit, run: string, hasStarted: boolean): Promise<Answer> {
  const keys = runKeys({ programme: visit.programme, run });
  const marks = await Promise.all(
    [keys.manifest, keys.selection].map(({ path }) => visit.store.artifacts.objects.head(path)),
  );
  const reached = marks.filter(Boolean).length;
  const stages = STAGES.map((stage, i) =>
    i < reached
      ? html`<li class="done">${stage}${unseen('(done)')}</li>`
      : html`<li${hasStarted && i === reached && html` aria-current="step"`}>${stage}</li>`,
  );
  const isPaused = parameter(visit, 'paused') !== undefined;
  const title = hasStarted ? 'Working on it' : 'Waiting to start';
  const body = html`${heading(title, 'This takes from a few seconds to a few minutes. You can leave the page, and the work goes on.')}
<ol class="steps">${stages}</ol>
<p>${isPaused ? html`<a href="${linkHere(visit)}">Check again</a>` : html`This page updates itself. <a href="${linkHere(visit, { paused: 'yes' })}">Stop updating</a>`}</p>`;
  return { title, body, tab: 'runs', refresh: isPaused ? undefined : ageOf(run) < 10_000 ? 1 : 4 };
}

function scoreText(score: Score | null): string {
  if (!score) return 'none';
  if (score.status !== 'scored') return score.status;
  const interval = score.low !== null && `(${plain(score.low)} to ${plain(score.high)})`;
  return [score.score !== null && plain(score.score), interval, score.grade].filter(Boolean).join(' ');
}

function changesPart(visit: Visit, record: RunRecord, changes: ScoreChange[]): Content {
  const tally = (['added', 'changed', 'withdrawn'] as const).map(
    (kind) => `${whole(changes.filter(({ change }) => change === kind).length)} ${kind}`,
  );
  const { shown, pager } = paged(
    visit,
    changes.filter(({ change }) => change !== 'added'),
  );
  const rows = shown.flatMap(({ before, after }) =>
    before
      ? [
          [
            html`<a href="${link(visit, '/teacher', { teacher: before.teacher, term: after?.term })}">${before.teacher}</a>`,
            evaluationName(before),
            scoreText(before),
            scoreText(after),
          ],
        ]
      : [],
  );
  const summary = html`Scores: ${tally.join(', ')}. The full list: ${exportLinks(visit, 'the changes', { what: 'changes', run: record.run })}`;
  return html`<h2>${record.status === 'held' ? 'What it would change' : 'What changed'}</h2><p>${changes.length > 0 ? summary : 'No score changed.'}</p>
${rows.length > 0 && table(['Teacher', 'Evaluation', 'Before', 'After'], rows)}${pager}`;
}

function officeActions(visit: Visit, record: RunRecord, isWaiting: boolean): Content {
  const { run, status, terms, kind } = record;
  const known = terms.flatMap((term) => findTerm(visit.state, term) ?? []);
  const latest = known.at(-1);
  const isOutdated = terms.some((term) => findTerm(visit.state, term)?.run !== run);
  const canReturn =
    hasScores(record) && status !== 'held' && isOutdated && known.every(({ state }) => state === 'open');
  return buttons(
    hasScores(record) &&
      linkButton(link(visit, '/report', { run }), 'Read the report', kind === 'drop' ? 'primary' : 'secondary'),
    status === 'held' && linkButton(link(visit, '/upload'), 'Upload corrected ratings'),
    status === 'held' && latest && linkButton(link(visit, '/rollback', { term: latest.term }), 'Undo the last change'),
    isWaiting && linkButton(link(visit, ''), 'Decide about the waiting file', 'primary'),
    latest &&
      linkButton(
        link(visit, '/term', { term: latest.term }),
        `Go to ${termName(latest.term)}`,
        kind === 'drop' ? 'secondary' : 'primary',
      ),
    !latest && !isWaiting && linkButton(link(visit, ''), 'Go to the terms'),
    canReturn && linkButton(link(visit, '/rollback', { run }), 'Return to this run'),
  );
}

function meaningOf({ roles, terms }: Visit, record: RunRecord, isWaiting: boolean): string {
  const { status, counts } = record;
  if (isWaiting) return 'The file is kept, and waits for the office’s decision. No score has changed.';
  if (status !== 'published' || !counts) return STATUSES[status].meaning;
  const isSeen = terms.some(({ term, released }) => released && record.terms.includes(term));
  const scored = `${whole(counts.scored)} of ${counted(counts.evaluations, 'evaluation')} have a score.`;
  if (!roles.office) return `${scored} There is nothing more for you to do.`;
  return `${scored} ${isSeen ? 'Teachers and chairs can see the term.' : 'Only the office can see them until you release the term.'}`;
}

export const runRoute: Route = {
  path: '/run',
  rule: 'office or registrar',
  async show(visit) {
    const { store, programme, roles } = visit;
    const ref = { programme, run: namedRun(visit) };
    const record = await readRun(store.table, ref);
    const isUnknown = record ? !roles.office && record.kind !== 'drop' : !(Math.abs(ageOf(ref.run)) < QUEUE_MS);
    if (isUnknown) throw new NotFound('There is no such run.');
    if (!record || record.status === 'running') return progressPage(visit, ref.run, record !== undefined);

    const [receipts, summary, changes] = await Promise.all([
      runReceipts(store.artifacts, ref),
      readSummary(store.artifacts, ref),
      roles.office && hasScores(record) ? runChanges(store.artifacts, ref) : undefined,
    ]);
    const isWaiting = summary?.waiting === true;
    const { tone } = STATUSES[record.status];
    const isLifted =
      record.kind === 'exclude' &&
      record.status === 'published' &&
      changes?.some(({ before }) => before && isExcluded(before));
    const title = isWaiting ? 'Upload waiting' : isLifted ? 'Exclusion ended' : runTitle(record);
    const isInReceipts = record.status === 'rejected' && receipts.length > 0;
    const reason = roles.office && !isInReceipts && record.reason && html`<p class="words">${record.reason}</p>`;
    const retry = record.kind === 'drop' && !isWaiting && ['rejected', 'failed'].includes(record.status);
    const lead = html`${termsOf(record) && `${termsOf(record)} · `}${time(record.startedAt)}`;
    const body = html`${heading(title, lead, { href: link(visit, '/runs'), label: roles.office ? 'History' : 'Receipts' })}
${callout([html`<p><b>${meaningOf(visit, record, isWaiting)}</b></p>`, reason], tone)}
${retry ? buttons(linkButton(link(visit, '/upload'), 'Upload a corrected file', 'primary')) : roles.office && officeActions(visit, record, isWaiting)}
${changes && changesPart(visit, record, changes)}
${receipts.length > 0 && html`<h2>${receipts.length > 1 ? 'Receipts' : 'Receipt'}</h2>${receipts.map(receiptView)}`}`;
    return { title, body, tab: 'runs', recorded: changes && { action: 'viewed a run’s changes', run: ref.run } };
  },
};

export const reportRoute: Route = {
  path: '/report',
  rule: 'office',
  async show(visit) {
    const record = await scoredRun(visit);
    const bytes = await visit.store.artifacts.objects.get(runKeys(record).report);
    if (!bytes) throw new NotFound('That run’s report is no longer kept.');
    return {
      download: { name: 'report.html', type: HTML_TYPE, bytes },
      inline: true,
      recorded: { action: 'viewed a report', run: record.run },
    };
  },
};
