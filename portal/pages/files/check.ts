/** The second step of sending files: how they read, and the button that sends them. */
import { checkFiles } from '../../../shared/app/operations/check-files.ts';
import {
  type DraftAnswers,
  isProgrammeFile,
  type PreparedUpload,
  prepareUpload,
} from '../../../shared/app/operations/portal/prepare-upload.ts';
import { fingerprint, totalSize, type Upload } from '../../../shared/app/operations/portal/uploads.ts';
import { sendFiles } from '../../../shared/app/operations/send-files.ts';
import { Rejection } from '../../../shared/domain/common/rejection.ts';
import { UNDATED } from '../../../shared/domain/dataset.ts';
import { type Content, html } from '../../../shared/views/common/html.ts';
import { link } from '../../core/links.ts';
import { type Action, decisionOf, field, parameter, type Route, type Visit } from '../../core/route.ts';
import {
  button,
  buttons,
  callout,
  choice,
  form,
  heading,
  hidden,
  linkButton,
  select,
  textField,
} from '../../views/controls.ts';
import { MAX_REASON_LENGTH } from '../office/decision-form.ts';
import { receiptView } from './run-text.ts';
import { settingsForm } from './settings.ts';
import { deployedProgramme, uploadsOf } from './upload.ts';

type Verdict = Awaited<ReturnType<typeof checkFiles>>;

const termOf = (visit: Visit) => parameter(visit, 'for')?.trim() || undefined;

/** The office's answers about its first file, or undefined if the programme has its settings already. */
function draftAnswers(visit: Visit): DraftAnswers | undefined {
  const { roles, state, url } = visit;
  if (!roles.office || state.terms.length > 0 || deployedProgramme(visit)) return undefined;
  return {
    teacher: parameter(visit, 'teacher-column'),
    rating: parameter(visit, 'rating-column'),
    comments: url.searchParams.getAll('comment-column'),
  };
}

async function prepare(visit: Visit, uploads: Upload[], mayDraft: boolean): Promise<PreparedUpload> {
  if (!visit.roles.office && uploads.some(isProgrammeFile)) {
    throw new Rejection('Only the teaching-quality office can change the settings. Remove the YAML file.');
  }
  return prepareUpload(
    await uploadsOf(visit).read(uploads),
    visit.programme,
    mayDraft ? draftAnswers(visit) : undefined,
  );
}

const isCheckable = ({ portal }: Visit, uploads: Upload[]) =>
  totalSize(uploads) <= (portal.transfers?.checkLimit ?? Number.POSITIVE_INFINITY);

async function check(visit: Visit, uploads: Upload[]): Promise<Partial<PreparedUpload> & { verdict: Verdict }> {
  let prepared: PreparedUpload | undefined;
  try {
    prepared = await prepare(visit, uploads, true);
    const { files, config } = prepared;
    const submission = { ...decisionOf(visit), files, config, term: termOf(visit) };
    return { ...prepared, verdict: await checkFiles(visit.store, submission, deployedProgramme(visit)) };
  } catch (error) {
    if (!(error instanceof Rejection)) throw error;
    return { ...prepared, verdict: { status: 'rejected', reason: error.message, receipts: [], terms: [] } };
  }
}

function draftPart(visit: Visit, draft: NonNullable<PreparedUpload['draft']>): Content {
  const columns = draft.headers.map((header): [string, string] => [header, header]);
  const kept = visit.url.searchParams.getAll('comment-column');
  const teacher = draft.teacher.length === 1 ? draft.teacher[0] : undefined;
  const comments = [...new Set([...draft.suggested.comments, ...kept])].map((column) =>
    choice(visit, 'checkbox', { name: 'comment-column', value: column, label: column, checked: kept.includes(column) }),
  );
  return html`<h2>Your settings</h2><p>Lectern drafted them from ${draft.file}, and will read later files in the same way.</p>
<form action="${visit.url.pathname}">${hidden('for', termOf(visit) ?? '')}
${select('teacher-column', 'Which column names the teacher?', [['', draft.teacher.join(' and ') || 'Choose a column'], ...columns].slice(teacher ? 1 : 0) as [string, string][], teacher)}
${select('rating-column', 'Which column is the overall rating?', draft.rating ? columns : [['', 'None: take the mean of the questions'], ...columns], draft.rating)}
${!draft.rating && draft.suggested.rating && html`<p class="hint">“${draft.suggested.rating}” looks like one.</p>`}
${comments.length > 0 && html`<fieldset><legend>Keep students’ comments from these columns?</legend><p class="hint">You review them before any teacher sees them.</p>${comments}</fieldset>`}
${buttons(html`<button class="button secondary">Read the file with these answers</button>`)}</form>
<details><summary>Edit all the settings</summary>${settingsForm(visit, draft.text, hidden('for', termOf(visit) ?? ''))}</details>`;
}

function verdictPart({ status, reason, receipts, terms }: Verdict, uploads: Upload[]): Content {
  const files = uploads.length === 1 ? 'The file' : 'The files';
  if (status === 'rejected') {
    const cause =
      receipts.length === 0
        ? html`<p class="words">${reason}</p>`
        : html`<p>Correct what is listed below, and upload again.</p>`;
    return callout([html`<p><b>${files} cannot be used yet.</b> Nothing has been sent.</p>`, cause], 'warning');
  }
  if (status === 'waiting')
    return callout(
      html`<p><b>If you send this, it will wait for the office’s decision.</b></p><p class="words">${reason}</p>`,
      'warning',
    );
  if (terms.includes(UNDATED)) {
    return callout(
      html`<p><b>No term is named,</b> so the results would be filed under “Undated”, with no trend over time. Go back and give the term, unless you mean that.</p>`,
      'warning',
    );
  }
  return callout(html`<p><b>${files} can be used.</b> Look over what Lectern found, and then send.</p>`, 'good');
}

function sendForm(visit: Visit, uploads: Upload[], isFirst: boolean): Content {
  const { office } = visit.roles;
  const retrain = choice(visit, 'checkbox', {
    name: 'retrain',
    label: 'Train the model again',
    hint: 'Any score of these terms may then change.',
  });
  return form(visit, [
    hidden('checked', fingerprint(uploads)),
    textField(visit, {
      name: 'reason',
      label: 'Note for the history (optional)',
      hint: 'For a correction, say what was wrong.',
      maxLength: MAX_REASON_LENGTH,
    }),
    office && !isFirst && html`<details><summary>More options</summary>${retrain}</details>`,
    buttons(button('send', 'Send'), linkButton(link(visit, '/upload', { for: termOf(visit) }), 'Go back')),
  ]);
}

const send: Action = {
  async perform(visit, posted) {
    const uploads = await uploadsOf(visit).list();
    if (uploads.length === 0) throw new Rejection('These files have been sent already, or removed.');
    if (field(posted, 'checked') !== fingerprint(uploads))
      throw new Rejection('The files have changed since you looked. This is how they read now.');
    const { files, config } = await prepare(visit, uploads, isCheckable(visit, uploads));
    const retrain = visit.roles.office && field(posted, 'retrain') !== '';
    const reason = field(posted, 'reason') || undefined;
    const request = await sendFiles(visit.store, {
      ...decisionOf(visit),
      reason,
      files,
      config,
      term: termOf(visit),
      retrain,
    });
    await visit.portal.start(request);
    await uploadsOf(visit).remove(uploads.map(({ name }) => name));
    return { recorded: { action: config ? 'sent files and settings' : 'sent files' }, run: request.run };
  },
};

export const checkRoute: Route = {
  path: '/check',
  rule: 'office or registrar',
  async show(visit) {
    const uploads = await uploadsOf(visit).list();
    const back = link(visit, '/upload', { for: termOf(visit) });
    if (uploads.length === 0) return { redirect: back };
    const title = 'How the files read';
    const top = heading(title, undefined, { href: back, label: 'Upload' });
    if (!isCheckable(visit, uploads)) {
      const note = callout(
        'These files are too large to read beforehand. The run checks them all the same, and uses nothing if one has a problem.',
      );
      return { title, body: html`${top}${note}${sendForm(visit, uploads, false)}`, tab: 'upload' };
    }
    const { verdict, draft, config } = await check(visit, uploads);
    const settings =
      config &&
      !draft &&
      html`<p>The new settings apply from this run on. <a href="${link(visit, '/settings')}">Edit them</a></p>`;
    const onward =
      verdict.status === 'rejected'
        ? buttons(linkButton(back, 'Replace or remove files', 'primary'))
        : html`<h2>Send</h2>${sendForm(visit, uploads, draft !== undefined)}`;
    const body = html`${top}${verdictPart(verdict, uploads)}${settings}
${verdict.receipts.length > 0 && html`<h2>What Lectern found</h2>${verdict.receipts.map(receiptView)}`}${draft && draftPart(visit, draft)}${onward}`;
    return { title, body, tab: 'upload' };
  },
  actions: new Map([['send', send]]),
};
