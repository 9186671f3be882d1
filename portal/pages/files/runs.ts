/** The lists of runs and of decisions. */

import { programmeStatus } from '../../../shared/app/queries/status.ts';
import { runReceipts } from '../../../shared/app/queries/summary.ts';
import { some } from '../../../shared/domain/common/names.ts';
import { listRuns } from '../../../shared/store/run-records.ts';
import { html } from '../../../shared/views/common/html.ts';
import { link } from '../../core/links.ts';
import type { Route, Visit } from '../../core/route.ts';
import { heading, subpages, table } from '../../views/controls.ts';
import { paged } from '../../views/paging.ts';
import { time } from '../../views/time.ts';
import { decisionText } from '../common/log-text.ts';
import { KINDS, statusBadge, termsOf } from './run-text.ts';

const RUNS_A_PAGE = 20;

const tabs = (visit: Visit) =>
  subpages(visit, [
    ['/runs', 'Runs'],
    ['/log', 'Decisions'],
  ]);

export const runsRoute: Route = {
  path: '/runs',
  rule: 'office or registrar',
  async show(visit) {
    const { store, programme, roles } = visit;
    const runs = (await listRuns(store.table, programme))
      .filter(({ kind }) => roles.office || kind === 'drop')
      .reverse();
    const { shown, pager } = paged(visit, runs, RUNS_A_PAGE);
    const rows = await Promise.all(
      shown.map(async (record) => {
        const files =
          record.kind === 'drop' ? (await runReceipts(store.artifacts, record)).map(({ file }) => file) : [];
        return [
          html`<a href="${link(visit, '/run', { run: record.run })}">${some(files, 3) || KINDS[record.kind]}</a>`,
          termsOf(record),
          time(record.startedAt),
          statusBadge(record),
        ];
      }),
    );
    const title = roles.office ? 'History' : 'Receipts';
    const lead = roles.office
      ? 'Each upload, closing and exclusion is a run. Open one for its receipts, its report and what it changed.'
      : 'Each upload has a receipt that says how it was read, or what to correct.';
    const body = html`${heading(title, lead)}${roles.office && tabs(visit)}
${rows.length > 0 ? table(['What', 'Terms', 'Started', 'Outcome'], rows) : html`<p>Nothing has been sent yet.</p>`}${pager}`;
    return { title, body, tab: 'runs' };
  },
};

export const logRoute: Route = {
  path: '/log',
  rule: 'office',
  async show(visit) {
    const { shown, pager } = paged(visit, (await programmeStatus(visit.store, visit.state)).log.toReversed());
    const rows = shown.map((line) => {
      const [{ at, by, reason, term, run }, what] = [line, decisionText(line)];
      return [
        run ? html`<a href="${link(visit, '/run', { run })}">${what}</a>` : what,
        term && some(term.split(', '), 3),
        time(at),
        by,
        reason,
      ];
    });
    const body = html`${heading('History', 'Who decided what, and why, here or on the command line.')}${tabs(visit)}
${rows.length > 0 && html`<p><a href="${link(visit, '/rollback')}">Undo the last change</a></p>`}
${rows.length > 0 ? table(['Decision', 'Terms', 'When', 'Who', 'Reason'], rows) : html`<p>Nothing has been decided yet.</p>`}${pager}`;
    return { title: 'Decisions', body, tab: 'runs' };
  },
};
