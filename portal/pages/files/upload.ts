/** The first step of sending files: choosing them, and their term. */
import { Uploads } from '../../../shared/app/operations/portal/uploads.ts';
import { whole } from '../../../shared/domain/common/counts.ts';
import { Rejection } from '../../../shared/domain/common/rejection.ts';
import { type Content, html } from '../../../shared/views/common/html.ts';
import { link } from '../../core/links.ts';
import { type Action, parameter, type Route, type Visit } from '../../core/route.ts';
import { button, buttons, form, heading, hidden, textField, unseen } from '../../views/controls.ts';

export const uploadsOf = ({ store, programme, session }: Visit) => new Uploads(store.drops, programme, session.user);

export const deployedProgramme = ({ portal, programme }: Visit) =>
  portal.programmes.find(({ name }) => name === programme);

const uploadPage = (visit: Visit) => link(visit, '/upload', { for: parameter(visit, 'for') });

const sizeText = (bytes: number) =>
  bytes < 1e6 ? `${whole(Math.ceil(bytes / 1e3))} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

/** Posts to the portal on a laptop. On AWS it posts one file to S3, which wants the file last and no other fields. */
async function fileForm(visit: Visit, isFirst: boolean): Promise<{ content: Content; postsTo?: string }> {
  const { transfers, origin } = visit.portal;
  const direct = await transfers?.uploadForm(uploadsOf(visit).prefix, origin + uploadPage(visit));
  const picker = html`<div class="field"><label for="file">${isFirst ? 'Choose a file' : 'Another file'}</label>
<p class="hint" id="file-hint">CSV or Excel: a survey export, observations, a panel’s ratings or a staff roster. To correct a file, upload it under the same name.</p>
<input type="file" id="file" name="file" aria-describedby="file-hint" required${!direct && html` multiple`}></div>
${buttons(html`<button class="button ${isFirst ? 'primary' : 'secondary'}">Add the file</button>`)}`;
  if (!direct) return { content: form(visit, [hidden('do', 'add'), picker], { files: true }) };
  const fields = Object.entries(direct.fields).map(([name, value]) => hidden(name, value));
  const content = html`<form method="post" action="${direct.url}" enctype="multipart/form-data">${fields}${picker}</form>`;
  return { content, postsTo: new URL(direct.url).origin };
}

function termForm(visit: Visit): Content {
  const term = textField(visit, {
    name: 'for',
    label: 'Which term are they for?',
    hint: 'Such as 2026-Fall. Leave it empty if the files have a column for the term, or for a roster that holds for all terms.',
    value: parameter(visit, 'for'),
    suggestions: visit.state.terms
      .filter(({ state }) => state === 'open')
      .map(({ term }) => term)
      .reverse(),
  });
  return html`<form action="${link(visit, '/check')}">${term}${buttons(html`<button class="button primary">See how they read</button>`)}</form>`;
}

const add: Action = {
  async perform(visit, posted) {
    const chosen = posted.getAll('file').filter((file): file is File => typeof file !== 'string' && file.name !== '');
    if (chosen.length === 0) throw new Rejection('Choose a file first.');
    const files = await Promise.all(
      chosen.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
    );
    await uploadsOf(visit).add(files);
    return { recorded: { action: 'uploaded files, not yet sent' } };
  },
  next: uploadPage,
};

export const removeUpload: Action = {
  async perform(visit, posted) {
    await uploadsOf(visit).remove([String(posted.get('name'))]);
    return { recorded: { action: 'removed a file that was not yet sent' } };
  },
  next: uploadPage,
};

export const uploadRoute: Route = {
  path: '/upload',
  rule: 'office or registrar',
  async show(visit) {
    const uploads = await uploadsOf(visit).list();
    const { content, postsTo } = await fileForm(visit, uploads.length === 0);
    const items = uploads.map(
      ({ name, size }) =>
        html`<li><span><b>${name}</b> <span class="muted">${sizeText(size)}</span></span>${form(visit, [hidden('name', name), button('remove', ['Remove', unseen(name)], 'plain')])}</li>`,
    );
    const chosen = html`<h2>Not sent yet</h2><ul class="tasks">${items}</ul>
<details${visit.refused && html` open`}><summary>Add or replace a file</summary>${content}</details>${termForm(visit)}`;
    const body = html`${heading('Upload', 'You will see how Lectern reads your files before anything counts.')}${uploads.length > 0 ? chosen : content}`;
    return { title: 'Upload', body, tab: 'upload', postsTo };
  },
  actions: new Map([
    ['add', add],
    ['remove', removeUpload],
  ]),
};
