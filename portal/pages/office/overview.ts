/** The office's first page: what needs attention, and each term's state. */
import { outdatedTerms, programmeStatus } from '../../../shared/app/queries/status.ts';
import { counted } from '../../../shared/domain/common/counts.ts';
import { some } from '../../../shared/domain/common/names.ts';
import { listAppeals } from '../../../shared/store/portal/appeals.ts';
import { findTerm, type TermPointer } from '../../../shared/store/programme-state.ts';
import { listRuns } from '../../../shared/store/run-records.ts';
import { type Content, html } from '../../../shared/views/common/html.ts';
import { link } from '../../core/links.ts';
import type { Page, Visit } from '../../core/route.ts';
import { buttons, heading, linkButton, table, unseen } from '../../views/controls.ts';
import { termName } from '../common/lookup.ts';
import { commentTally, termBadge } from './progress.ts';

/** Older terms that were loaded as history are not expected to be released or reviewed. */
const RECENT_TERMS = 3;

interface Task {
  text: string;
  label: string;
  href: string;
}

const termsText = (terms: string[]) => some(terms.map(termName), 3);

async function termTasks(visit: Visit, { term, state, released }: TermPointer): Promise<Task[]> {
  if (state !== 'closed') return [];
  const { pending } = await commentTally(visit, term);
  const name = termName(term);
  if (pending > 0)
    return [
      {
        text: `${name} has ${counted(pending, 'comment')} to review.`,
        label: 'Review comments',
        href: link(visit, '/comments', { term }),
      },
    ];
  return released
    ? []
    : [
        {
          text: `${name} is closed, and teachers cannot see it yet.`,
          label: 'Release',
          href: link(visit, '/release', { term }),
        },
      ];
}

async function tasksOf(visit: Visit): Promise<Task[]> {
  const { store, state, programme } = visit;
  const recent = state.terms.slice(-RECENT_TERMS);
  const [{ held, waiting }, outdated, appeals, runs, ofTerms] = await Promise.all([
    programmeStatus(store, state),
    outdatedTerms(store, state),
    listAppeals(store.table, programme),
    listRuns(store.table, programme),
    Promise.all(recent.map((pointer) => termTasks(visit, pointer))),
  ]);
  const toRun = (run: string, text: string, label = 'See why') => ({ text, label, href: link(visit, '/run', { run }) });
  const latest = runs.at(-1);
  const isUnexplained = latest && !held.some(({ run }) => run === latest.run) && waiting.length === 0;
  const open = appeals.filter(({ answer }) => !answer).length;
  const tasks: (Task | false | undefined)[] = [
    ...runs
      .filter(({ status }) => status === 'running')
      .map(({ run }) => toRun(run, 'A run is under way.', 'Follow it')),
    ...held.map(({ run, status, terms }) =>
      toRun(
        run,
        `The latest scores for ${termsText(terms)} ${status === 'held' ? 'are held for review' : 'could not be made'}.`,
      ),
    ),
    isUnexplained &&
      latest.status === 'rejected' &&
      toRun(latest.run, latest.kind === 'drop' ? 'The last upload was refused.' : 'The last decision was refused.'),
    isUnexplained && latest.status === 'failed' && toRun(latest.run, 'The last run failed.'),
    ...waiting.map(({ id, file, why }) => ({
      text: `${file} is waiting, because ${why === 'closed' ? 'its term is closed' : 'it would withdraw many evaluations'}.`,
      label: 'Decide',
      href: link(visit, '/waiting', { id }),
    })),
    ...outdated
      .filter((term) => recent.some((pointer) => pointer.term === term))
      .map((term) => {
        const isOpen = findTerm(state, term)?.state === 'open';
        return {
          text: `The model that scored ${termName(term)} learned from ratings that have since been corrected or withdrawn.`,
          label: isOpen ? 'Train it again' : 'Reopen to retrain',
          href: link(visit, isOpen ? '/retrain' : '/reopen', { term }),
        };
      }),
    open > 0 && {
      text: `${counted(open, 'appeal')} ${open === 1 ? 'needs' : 'need'} an answer.`,
      label: 'Answer',
      href: link(visit, '/appeals'),
    },
    ...ofTerms.flat().reverse(),
    visit.terms.length > 0 &&
      !visit.portal.signIn.officeOnly &&
      state.rosters.length === 0 && {
        text: 'Teachers and chairs need a staff roster to sign in: a table with the columns teacher, name, email, department and chair.',
        label: 'Upload a roster',
        href: link(visit, '/upload'),
      },
  ];
  return tasks.filter((task) => task !== false && task !== undefined);
}

function firstSteps(visit: Visit): Content {
  return html`<ol class="steps">
<li aria-current="step"><b>Upload an export from your survey tool.</b><span class="hint">CSV or Excel, as it comes: a row for each student’s response, each class or each teacher.</span>
${buttons(linkButton(link(visit, '/upload'), 'Upload a file', 'primary'))}</li>
<li><b>See how Lectern reads it.</b><span class="hint">It drafts your settings from the file. Nothing counts until you send it.</span></li>
<li><b>Read your first report.</b><span class="hint">Only the office sees results, until you close a term and release it.</span></li></ol>`;
}

function nextStep(visit: Visit, { term, state, released, run }: TermPointer): Content {
  const to = (path: string, label: string) =>
    html`<a href="${link(visit, path, { term })}">${label}${unseen(termName(term))}</a>`;
  if (released) return null;
  if (state === 'closed') return to('/release', 'Release');
  return run
    ? to('/close', 'Close')
    : html`<a href="${link(visit, '/upload', { for: term })}">Upload${unseen(`for ${termName(term)}`)}</a>`;
}

export async function overview(visit: Visit): Promise<Page> {
  const tasks = await tasksOf(visit);
  const attention =
    tasks.length > 0 &&
    html`<h2>Needs attention</h2><ul class="tasks">${tasks.map(({ text, label, href }) => html`<li><span>${text}</span>${linkButton(href, label)}</li>`)}</ul>`;
  if (visit.state.terms.length === 0) {
    const lead = 'Three steps take you from a survey export to a report.';
    return {
      title: 'Welcome',
      body: html`${heading('Welcome to Lectern', lead)}${firstSteps(visit)}${attention}`,
      tab: 'home',
    };
  }
  const rows = visit.state.terms
    .toReversed()
    .map((pointer) => [
      html`<a href="${link(visit, '/term', { term: pointer.term })}">${termName(pointer.term)}</a>`,
      termBadge(pointer),
      nextStep(visit, pointer),
    ]);
  const body = html`${heading('Terms', !attention && 'Nothing needs your attention.')}${attention}
<h2>All terms</h2>${table(['Term', 'State', 'Next step'], rows)}${buttons(linkButton(link(visit, '/upload'), 'Upload files', 'primary'))}`;
  return { title: 'Terms', body, tab: 'home' };
}
