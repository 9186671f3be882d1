/** One term: its way from the first file to the teachers, its results, and how to correct it. */
import { departmentsOf } from '../../../shared/app/queries/pages/department-pack.ts';
import { programmeStatus } from '../../../shared/app/queries/status.ts';
import { counted, whole } from '../../../shared/domain/common/counts.ts';
import { some } from '../../../shared/domain/common/names.ts';
import type { TermPointer } from '../../../shared/store/programme-state.ts';
import { type Content, html } from '../../../shared/views/common/html.ts';
import { link, type Parameters } from '../../core/links.ts';
import type { Route, Visit } from '../../core/route.ts';
import { buttons, callout, heading, linkButton, unseen } from '../../views/controls.ts';
import { namedTerm, termName } from '../common/lookup.ts';
import { exportLinks } from './exports.ts';
import { commentTally, termBadge } from './progress.ts';

const FILES_SHOWN = 8;

async function steps(visit: Visit, { term, run, state, released }: TermPointer, files: string[]): Promise<Content> {
  const { pending, total } = await commentTally(visit, term);
  const isClosed = state === 'closed';
  const all = [
    {
      name: 'Upload',
      done: run !== null,
      text: files.length > 0 ? `In use: ${some(files, FILES_SHOWN)}.` : 'No file counts for this term.',
      action: state === 'open' && {
        label: run ? 'Add or correct files' : 'Upload files',
        href: link(visit, '/upload', { for: term }),
      },
    },
    {
      name: 'Close',
      done: isClosed,
      text: isClosed ? 'The scores are final.' : 'Make the scores final, once all the files are in.',
      action: !isClosed && files.length > 0 && { label: 'Close the term', href: link(visit, '/close', { term }) },
    },
    total > 0 && {
      name: 'Review comments',
      done: pending === 0,
      text: `${whole(total - pending)} of ${counted(total, 'comment')} reviewed. Teachers see only those that you release.`,
      action: { label: pending > 0 ? 'Review comments' : 'See the comments', href: link(visit, '/comments', { term }) },
    },
    {
      name: 'Release',
      done: released,
      text: released ? 'Teachers and chairs can see their results.' : 'Let teachers and chairs see their results.',
      action: isClosed && !released && { label: 'Release the term', href: link(visit, '/release', { term }) },
    },
  ].filter((step) => step !== false);
  const current = all.find(({ done }) => !done);
  return html`<ol class="steps">${all.map((step) => {
    const { name, done, text, action } = step;
    const mark = done ? html` class="done"` : step === current && html` aria-current="step"`;
    return html`<li${mark}><b>${name}</b>${done && unseen('(done)')}<span class="hint">${text}</span>
${action && buttons(linkButton(action.href, action.label, step === current ? 'primary' : 'secondary'))}</li>`;
  })}</ol>`;
}

function linkLists(visit: Visit, { term, run, state }: TermPointer): Content {
  const item = (path: string, label: string, parameters: Parameters = { term }) =>
    html`<li><a href="${link(visit, path, parameters)}">${label}</a></li>`;
  const list = (title: string, items: Content[]) =>
    items.some(Boolean) && html`<section><h2>${title}</h2><ul class="links">${items}</ul></section>`;
  const exported = (what: string, label: string) =>
    html`<li>${label}: ${exportLinks(visit, label, { what, term })}</li>`;
  return html`<div class="columns">${[
    run &&
      list('Results', [
        item('/report', 'Report', { run }),
        item('/teachers', 'Teachers'),
        item('/run', 'Receipts and latest changes', { run }),
      ]),
    run &&
      list('Export', [
        exported('scores', 'Scores'),
        exported('teachers', 'Standings'),
        exported('observe', 'Whom to observe next'),
        item('/pages', 'All teachers’ pages'),
      ]),
    list('Put something right', [
      state !== 'open' && item('/reopen', 'Reopen the term'),
      state === 'open' && item('/rollback', 'Undo the last change'),
      state === 'open' && run && item('/retrain', 'Train the model again'),
      state === 'open' && run && item('/withdraw', 'Withdraw the whole term'),
      run && item('/teachers', 'Find an evaluation to exclude'),
    ]),
  ]}</div>`;
}

export const termRoute: Route = {
  path: '/term',
  rule: 'office',
  async show(visit) {
    const pointer = namedTerm(visit);
    const { term, run } = pointer;
    const [status, departments] = await Promise.all([
      programmeStatus(visit.store, visit.state),
      run ? departmentsOf(visit.store, visit.state, term) : [],
    ]);
    const files = status.terms.find((one) => one.term === term)?.files ?? [];
    const problems = [
      ...status.held
        .filter(({ terms }) => terms.includes(term))
        .map(
          ({ run }) => html`The latest files have no scores yet. <a href="${link(visit, '/run', { run })}">See why</a>`,
        ),
      ...status.waiting
        .filter(({ terms }) => terms.includes(term))
        .map(
          ({ id, file }) => html`${file} is waiting. <a href="${link(visit, '/waiting', { id })}">Decide about it</a>`,
        ),
    ];
    const named = departments
      .filter(Boolean)
      .map(
        (department) => html`<li><a href="${link(visit, '/department', { department, term })}">${department}</a></li>`,
      );
    const body = html`${heading(termName(term), termBadge(pointer), { href: link(visit, ''), label: 'All terms' })}
${problems.map((problem) => callout(problem, 'warning'))}${await steps(visit, pointer, files)}${linkLists(visit, pointer)}
${named.length > 0 && html`<h2>Departments</h2><ul class="links columns">${named}</ul>`}`;
    return { title: termName(term), body, tab: 'home' };
  },
};
