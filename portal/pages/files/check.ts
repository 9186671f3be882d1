/** The second step of sending files: how they read, and the button that sends them. */
import { checkFiles } from '../../../shared/app/operations/check-files.ts';
import {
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
  textField,
} from '../../views/controls.ts';
import { MAX_REASON_LENGTH } from '../office/decision-form.ts';
import { addressWith, draftAnswers, draftQuestions, hasNewAnswers } from './draft.ts';
import { receiptView } from './run-text.ts';
import { keepSettings } from './settings.ts';
import { deployedProgramme, removeUpload, uploadsOf } from './upload.ts';

type Verdict = Awaited<ReturnType<typeof checkFiles>>;

const termOf = (visit: Visit) => parameter(visit, 'for')?.trim() || undefined;

async function prepare(visit: Visit, uploads: Upload[], answers = draftAnswers(visit)): Promise<PreparedUpload> {
  if (!visit.roles.office && uploads.some(isProgrammeFile)) {
    throw new Rejection('Only the teaching-quality office can change the settings. Remove the YAML file.');
  }
  return prepareUpload(
    await uploadsOf(visit).read(uploads),
    visit.programme,
    isCheckable(visit, uploads) ? answers : undefined,
  );
}

const isCheckable = ({ portal }: Visit, uploads: Upload[]) =>
  totalSize(uploads) <= (portal.transfers?.checkLimit ?? Number.POSITIVE_INFINITY);

async function check(visit: Visit, uploads: Upload[]): Promise<Partial<PreparedUpload> & { verdict: Verdict }> {
  let prepared: PreparedUpload | undefined;
  try {
    prepared = await prepare(visit, uploads);
    const { files, config } = prepared;
    const submission = { ...decisionOf(visit), files, config, term: termOf(visit) };
    return { ...prepared, verdict: await checkFiles(visit.store, submission, deployedProgramme(visit)) };
  } catch (error) {
    if (!(error instanceof Rejection)) throw error;
    return { ...prepared, verdict: { status: 'rejected', reason: error.message, receipts: [], terms: [] } };
  }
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

function sendFields(visit: Visit, uploads: Upload[]): Content {
  const { office } = visit.roles;
  const retrain = choice(visit, 'checkbox', {
    name: 'retrain',
    label: 'Train the model again',
    hint: 'Any score of these terms may then change.',
  });
  return [
    hidden('checked', fingerprint(uploads)),
    textField(visit, {
      name: 'reason',
      label: 'Note for the history (optional)',
      hint: 'For a correction, say what was wrong.',
      maxLength: MAX_REASON_LENGTH,
    }),
    office && visit.terms.length > 0 && html`<details><summary>More options</summary>${retrain}</details>`,
    buttons(button('send', 'Send'), linkButton(link(visit, '/upload', { for: termOf(visit) }), 'Go back')),
  ];
}

const answer: Action = {
  perform: async () => ({ recorded: { action: 'answered questions about a first file' } }),
  next: (visit, posted) => `${addressWith(visit, posted)}&done=read-again`,
};

const edit: Action = {
  async perform(visit, posted) {
    const { draft } = await prepare(visit, await uploadsOf(visit).list(), draftAnswers(visit, posted));
    if (!draft) throw new Rejection('There is no draft any more.');
    return keepSettings(visit, draft.text);
  },
  next: (visit) => link(visit, '/settings', { for: termOf(visit) }),
};

const send: Action = {
  async perform(visit, posted) {
    const uploads = await uploadsOf(visit).list();
    if (uploads.length === 0) throw new Rejection('These files have been sent already, or removed.');
    if (field(posted, 'checked') !== fingerprint(uploads))
      throw new Rejection('The files have changed since you looked. This is how they read now.');
    const { files, config, draft } = await prepare(visit, uploads);
    // What is sent is what was seen, so changed answers are first shown with their effect.
    if (draft && hasNewAnswers(visit, draft, posted)) return answer.perform(visit, posted);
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
  next: answer.next,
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
      return { title, body: html`${top}${note}${form(visit, sendFields(visit, uploads))}`, tab: 'upload' };
    }
    const { verdict, draft, config } = await check(visit, uploads);
    const settings =
      config &&
      !draft &&
      html`<p>The new settings apply from this run on. <a href="${link(visit, '/settings')}">Edit them</a></p>`;
    const onward =
      verdict.status === 'rejected'
        ? uploads.length === 1
          ? [hidden('name', uploads[0].name), buttons(button('remove', 'Remove it and choose another'))]
          : buttons(linkButton(back, 'Replace or remove files', 'primary'))
        : html`<h2>Send</h2>${sendFields(visit, uploads)}`;
    const body = html`${top}${verdictPart(verdict, uploads)}${settings}
${verdict.receipts.length > 0 && html`<h2>What Lectern found</h2>${verdict.receipts.map(receiptView)}`}${form(visit, [draft && draftQuestions(visit, draft), onward])}`;
    // A receipt counts the rows that differ from those held, which says something about them.
    return { title, body, tab: 'upload', recorded: { action: 'saw how files would read' } };
  },
  actions: new Map([
    ['send', send],
    ['answer', answer],
    ['edit', edit],
    ['remove', removeUpload],
  ]),
};
