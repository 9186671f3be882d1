/** The tables that the command line lists, as files. */
import { runChanges } from '../../../shared/app/queries/changes.ts';
import { listSuggestions } from '../../../shared/app/queries/observe.ts';
import { listScores } from '../../../shared/app/queries/scores.ts';
import { listStandings } from '../../../shared/app/queries/standings.ts';
import { html } from '../../../shared/views/common/html.ts';
import { changeTable } from '../../../shared/views/exports/change-table.ts';
import { exportCsv } from '../../../shared/views/exports/csv.ts';
import { scoreTable } from '../../../shared/views/exports/score-table.ts';
import { standingTable } from '../../../shared/views/exports/standing-table.ts';
import { suggestionTable } from '../../../shared/views/exports/suggestion-table.ts';
import type { ExportTable } from '../../../shared/views/exports/table.ts';
import { link, type Parameters } from '../../core/links.ts';
import { NotFound, parameter, type Route, type Visit } from '../../core/route.ts';
import { unseen } from '../../views/controls.ts';
import { scoredRun } from '../common/lookup.ts';

const SUGGESTIONS = 50;
const XLSX_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

const TABLES = new Map<string, (visit: Visit) => Promise<ExportTable>>([
  ['scores', async ({ store, state, target }) => scoreTable(await listScores(store, state, target))],
  ['teachers', async ({ store, state, target }) => standingTable(await listStandings(store, state, target))],
  [
    'observe',
    async ({ store, state, target }) =>
      suggestionTable(await listSuggestions(store, state, { term: target.term, count: SUGGESTIONS })),
  ],
  ['changes', async (visit) => changeTable(await runChanges(visit.store.artifacts, await scoredRun(visit)))],
]);

export function exportLinks(visit: Visit, label: string, parameters: Parameters) {
  const to = (format: string, name: string) =>
    html`<a href="${link(visit, '/export', { ...parameters, format })}">${name}${unseen(`of ${label}`)}</a>`;
  return html`${to('xlsx', 'Excel')} · ${to('csv', 'CSV')}`;
}

export const exportRoute: Route = {
  path: '/export',
  rule: 'office',
  async show(visit) {
    const what = parameter(visit, 'what') ?? '';
    const table = await TABLES.get(what)?.(visit);
    if (!table) throw new NotFound('There is no such export.');
    const { teacher, department, term } = visit.target;
    const name = [what, teacher, department, term].filter(Boolean).join(' ');
    const download =
      parameter(visit, 'format') === 'xlsx'
        ? {
            name: `${name}.xlsx`,
            type: XLSX_TYPE,
            bytes: (await import('../../../shared/views/exports/xlsx.ts')).exportXlsx(what, table),
          }
        : { name: `${name}.csv`, type: 'text/csv; charset=utf-8', bytes: Buffer.from(exportCsv(table)) };
    return { download, recorded: { action: `exported the table “${what}”`, teacher, department, term } };
  },
};
