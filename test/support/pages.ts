/** Pages made from results in memory, by the same functions as the queries use. */
import { departmentPackFrom } from '../../shared/analysis/feedback/department-pack.ts';
import { dossierFrom } from '../../shared/analysis/feedback/dossier.ts';
import { explainTeacher } from '../../shared/analysis/feedback/explanation.ts';
import { sectionsOf } from '../../shared/analysis/feedback/sections.ts';
import { teacherPageFrom } from '../../shared/analysis/feedback/teacher-page.ts';
import { summarizeTerm } from '../../shared/analysis/feedback/term-summary.ts';
import { findingsOf } from '../../shared/analysis/findings/findings.ts';
import { fitStandingModel } from '../../shared/analysis/standing/fit.ts';
import { scoredSections } from '../../shared/analysis/standing/section.ts';
import { standingsOf } from '../../shared/analysis/standing/standings.ts';
import { scoreScale } from '../../shared/domain/rating.ts';
import { offlinePage } from '../../shared/views/common/sheet.ts';
import { dossierPage } from '../../shared/views/dossier/page.ts';
import { packPage } from '../../shared/views/pack/page.ts';
import { renderRunReport } from '../../shared/views/run-report/run-report.ts';
import { teacherPage } from '../../shared/views/teacher/page.ts';

export const runReport = (results, standings = []) => renderRunReport(findingsOf(results, standings));

/** A page's words, without its script, styles or markup. */
export const textOf = (html) =>
  html
    .replace(/<(script|style)\b.*?<\/\1>/gs, '')
    .replace(/<\/?(b|a|i|span|strong|code)\b[^>]*>/g, '')
    .replace(/<[^>]+>/g, ' ')
    .replace(/\s+/g, ' ');

export const LEFTOVERS = /NaN|(?<!are )undefined|\bnull\b|Infinity|\bfalse\b|\[object/;

function ofTerm(results, term) {
  const isOwn = (row) => row.term === term;
  const dataset = { ...results.dataset, evaluations: results.dataset.evaluations.filter(isOwn) };
  return { ...results, dataset, scores: results.scores.filter(isOwn), summary: { ...results.summary, terms: [term] } };
}

/** The pages of a programme that has published these runs, oldest first. Each is a whole HTML file. */
export function published(...runs) {
  const history = [];
  const terms = runs.flatMap((run) =>
    run.summary.terms.map((term) => {
      const results = ofTerm(run, term);
      const summary = summarizeTerm(results, run.model, run.programme);
      const [scale, scored] = [scoreScale(run.model.rating), scoredSections(results.scores)];
      history.push({ term, sections: scored });
      const model = scored.length > 0 ? fitStandingModel(history, { scale, isOrderKnown: true }) : null;
      return {
        term,
        results,
        summary,
        sections: sectionsOf(results, summary),
        standings: standingsOf(history, model, scale),
      };
    }),
  );
  const last = terms.at(-1);
  const record = (teacher) =>
    terms.flatMap(({ term, summary, sections, standings }) => {
      const own = sections.filter((section) => section.teacher === teacher);
      const standing = standings.find((row) => row.teacher === teacher) ?? null;
      return own.length > 0 ? { term, summary, sections: own, standing } : [];
    });
  const data = (teacher, options = {}) => teacherPageFrom(record(teacher), options);
  return {
    ...last,
    teachers: [...new Set(last.sections.map(({ teacher }) => teacher))],
    data,
    page: (teacher, options = {}) => offlinePage(teacherPage(data(teacher, options))),
    dossier: (teacher, options = {}) => offlinePage(dossierPage(dossierFrom(record(teacher), options))),
    pack: (department, options = {}) =>
      offlinePage(packPage(departmentPackFrom(department, { ...last, terms, ...options }))),
    report: () => runReport(runs.at(-1), last.standings),
    explain: (teacher, changes = {}) =>
      explainTeacher(last.results, record(teacher), { changes: new Map(Object.entries(changes)) }),
  };
}
