import { departmentPackOf } from '../../../shared/app/queries/pages/department-pack.ts';
import { dossierOf } from '../../../shared/app/queries/pages/dossier.ts';
import { nameKey } from '../../../shared/domain/common/names.ts';
import { html } from '../../../shared/views/common/html.ts';
import { dossierPage } from '../../../shared/views/dossier/page.ts';
import { packPage } from '../../../shared/views/pack/page.ts';
import { link } from '../../core/links.ts';
import { NotFound, type Route } from '../../core/route.ts';
import { callout, heading, switcher } from '../../views/controls.ts';
import { visibleTerms } from '../common/lookup.ts';
import { downloadLink, isDownload, sheetDownload, sheetTools, termChooser, unreleasedNote } from '../common/sheets.ts';

export const departmentRoute: Route = {
  path: '/department',
  rule: 'its chair or office',
  async show(visit) {
    const { store, state, target, roles } = visit;
    const { department = '' } = target;
    const terms = visibleTerms(visit);
    const pack = await departmentPackOf(store, state, department, { term: target.term, terms });
    const chaired = roles.chairs.map((name) => ({
      label: name,
      href: link(visit, '/department', { department: name }),
      current: nameKey(name) === nameKey(department),
    }));
    const tab = chaired.some(({ current }) => current) ? 'department' : 'teachers';
    const choosers = [
      chaired.length > 1 && switcher('Your departments', chaired),
      termChooser(visit, terms, pack?.term ?? target.term ?? ''),
    ];
    if (!pack) {
      const title = 'No results to show';
      const lead = `The results of ${department} appear here when the teaching-quality office releases a term in which it was evaluated.`;
      return { title, body: html`${sheetTools(choosers, [])}${heading(title, lead)}`, tab };
    }

    const { term } = pack;
    const recorded = {
      action: `${isDownload(visit) ? 'downloaded' : 'viewed'} a department’s results`,
      department: pack.department,
      term,
    };
    if (isDownload(visit)) return { download: sheetDownload(packPage(pack)), recorded };
    const pageOf = (teacher: string) =>
      roles.office
        ? link(visit, '/teacher', { teacher, term })
        : link(visit, '/department/dossier', { department, teacher });
    const { title, body } = packPage(pack, {
      teacher: (teacher, name) => html`<a href="${pageOf(teacher)}">${name}</a>`,
    });
    const preview =
      roles.office &&
      department !== '' &&
      html`<a href="${link(visit, '', { as: `chair:${department}` })}">Preview as its chair</a>`;
    return {
      title,
      body: html`${sheetTools(choosers, [downloadLink(visit), preview], unreleasedNote(visit, term))}${body}`,
      tab,
      recorded,
    };
  },
};

/** A teacher's record as a chair sees it: only the sections taught in that department. */
export const departmentDossierRoute: Route = {
  path: '/department/dossier',
  rule: 'its chair or office',
  async show(visit) {
    const { teacher = '', department = '' } = visit.target;
    const data = await dossierOf(visit.store, visit.state, teacher, { department, terms: visibleTerms(visit) });
    if (!data) throw new NotFound('That teacher has no released results in this department.');
    const recorded = {
      action: `${isDownload(visit) ? 'downloaded' : 'viewed'} a dossier`,
      teacher: data.teacher,
      department,
    };
    const sheet = dossierPage(data);
    if (isDownload(visit)) return { download: sheetDownload(sheet), recorded };
    const back = html`<a href="${link(visit, '/department', { department })}">Back to ${department}</a>`;
    const tools = sheetTools(
      null,
      [back, downloadLink(visit)],
      callout(`Only the sections taught in ${department} are listed.`),
    );
    return { title: sheet.title, body: html`${tools}${sheet.body}`, tab: 'department', recorded };
  },
};
