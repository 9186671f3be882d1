/** A teacher's page and dossier, for that teacher and for the office. */
import { dossierOf } from '../../../shared/app/queries/pages/dossier.ts';
import { teacherPageOf } from '../../../shared/app/queries/pages/teacher-page.ts';
import { teacherRecord } from '../../../shared/app/queries/terms.ts';
import { type EvaluationRef, evaluationRefKey, replyFinder } from '../../../shared/domain/reply.ts';
import { sameTeacher } from '../../../shared/domain/teacher.ts';
import { listAppeals } from '../../../shared/store/portal/appeals.ts';
import { listReplies } from '../../../shared/store/portal/replies.ts';
import { type Content, html } from '../../../shared/views/common/html.ts';
import { dossierPage } from '../../../shared/views/dossier/page.ts';
import { teacherPage } from '../../../shared/views/teacher/page.ts';
import { link } from '../../core/links.ts';
import { type Answer, NotFound, parameter, type Route, type Visit } from '../../core/route.ts';
import { heading, hidden, searchForm, select, unseen } from '../../views/controls.ts';
import { appealView } from '../common/appeal-view.ts';
import { evaluationName, isExcluded, termName, visibleTerms } from '../common/lookup.ts';
import { downloadLink, isDownload, sheetDownload, sheetTools, termChooser, unreleasedNote } from '../common/sheets.ts';

const isOwn = ({ roles, target }: Visit) =>
  roles.teacher !== undefined && sameTeacher(roles.teacher, target.teacher ?? '');

function nothingToShow(visit: Visit, tab: 'results' | 'dossier'): Answer {
  if (!isOwn(visit)) throw new NotFound('That teacher has no results there.');
  const title = 'No results to show';
  const lead = 'Your results appear here when the teaching-quality office releases a term in which you were evaluated.';
  return { title, body: heading(title, lead), tab };
}

/** What stands under each section: its appeals, and what the viewer can do about it. */
async function sectionTools(visit: Visit, teacher: string, excluded: Set<string>) {
  const { store, programme, roles } = visit;
  const [appeals, replies] = await Promise.all([
    listAppeals(store.table, programme, teacher),
    listReplies(store.table, programme, teacher),
  ]);
  return ({ term, section }: Omit<EvaluationRef, 'teacher'>): Content => {
    const ref = { teacher, term, section };
    const own = appeals.filter((appeal) => evaluationRefKey(appeal) === evaluationRefKey(ref));
    const open = own.find(({ answer }) => !answer);
    const tool = (path: string, label: string, id?: string) =>
      html`<a href="${link(visit, path, { ...ref, id })}">${label}${unseen(`(${evaluationName(ref)})`)}</a>`;
    const mayAct = isOwn(visit) && visit.terms.some((visible) => visible.term === term && visible.released);
    const tools = [
      mayAct && tool('/reply', replyFinder(replies)(ref) ? 'Change my reply' : 'Add a reply'),
      mayAct && !open && tool('/appeal', 'Appeal'),
      roles.office && open && tool('/answer', 'Answer the appeal', open.id),
      roles.office && !open && tool('/exclude', excluded.has(evaluationRefKey(ref)) ? 'End the exclusion' : 'Exclude'),
    ];
    return html`${own.map(appealView)}${tools.some(Boolean) && html`<p class="tools">${tools}</p>`}`;
  };
}

export const teacherRoute: Route = {
  path: '/teacher',
  rule: 'that teacher or office',
  async show(visit) {
    const { store, state, target, roles } = visit;
    const terms = visibleTerms(visit);
    const [data, record] = await Promise.all([
      teacherPageOf(store, state, target.teacher ?? '', { term: target.term, terms }),
      teacherRecord(store, state, target.teacher ?? '', terms),
    ]);
    if (!data) return nothingToShow(visit, 'results');
    const { teacher, term } = data;
    const recorded = { action: `${isDownload(visit) ? 'downloaded' : 'viewed'} a teacher’s page`, teacher, term };
    if (isDownload(visit)) return { download: sheetDownload(teacherPage(data)), recorded };

    const excluded = record.flatMap(({ scores }) => scores.filter(isExcluded));
    const { title, body } = teacherPage(data, {
      section: await sectionTools(visit, teacher, new Set(excluded.map(evaluationRefKey))),
    });
    const tools = sheetTools(
      termChooser(
        visit,
        record.map((ref) => ref.term),
        term,
      ),
      [
        downloadLink(visit),
        roles.office && html`<a href="${link(visit, '/dossier', { teacher })}">Dossier</a>`,
        roles.office && html`<a href="${link(visit, '/explain', { teacher, term })}">Behind the scores</a>`,
        roles.office && html`<a href="${link(visit, '', { as: `teacher:${teacher}` })}">Preview as this teacher</a>`,
        roles.office && html`<a href="${link(visit, '/access', { person: teacher })}">Who has seen it</a>`,
      ],
      unreleasedNote(visit, term),
    );
    return { title, body: html`${tools}${body}`, tab: isOwn(visit) ? 'results' : 'teachers', recorded };
  },
};

export const dossierRoute: Route = {
  path: '/dossier',
  rule: 'that teacher or office',
  async show(visit) {
    const { store, state, target, roles } = visit;
    const terms = visibleTerms(visit);
    const [from, to] = ['from', 'to'].map((end) => terms.find((term) => term === parameter(visit, end)));
    const [data, record] = await Promise.all([
      dossierOf(store, state, target.teacher ?? '', { from, to, terms }),
      teacherRecord(store, state, target.teacher ?? '', terms),
    ]);
    if (!data) return nothingToShow(visit, 'dossier');
    const recorded = { action: `${isDownload(visit) ? 'downloaded' : 'viewed'} a dossier`, teacher: data.teacher };
    const sheet = dossierPage(data);
    if (isDownload(visit)) return { download: sheetDownload(sheet), recorded };

    const options = record.map(({ term }): [string, string] => [term, termName(term)]);
    const span = searchForm(visit, [
      hidden('teacher', data.teacher),
      target.as !== undefined && hidden('as', target.as),
      select('from', 'From', options, from),
      select('to', 'To', options, to ?? record.at(-1)?.term),
    ]);
    const page = html`<a href="${link(visit, '/teacher', { teacher: data.teacher })}">Latest term’s page</a>`;
    const tools = sheetTools(options.length > 1 && span, [downloadLink(visit), roles.office && page]);
    return {
      title: sheet.title,
      body: html`${tools}${sheet.body}`,
      tab: roles.office ? 'teachers' : 'dossier',
      recorded,
    };
  },
};
