/** The programme file. An edit waits among the uploads, so that the office sees its effect before it counts. */
import { isProgrammeFile, SETTINGS_FILE } from '../../../shared/app/operations/portal/prepare-upload.ts';
import { currentProgramme } from '../../../shared/app/queries/programmes.ts';
import { readProgramme } from '../../../shared/intake/programme/read-programme.ts';
import { writeProgramme } from '../../../shared/intake/programme/write-programme.ts';
import { type Content, type Html, html } from '../../../shared/views/common/html.ts';
import { link } from '../../core/links.ts';
import { type Action, field, type Route, type Visit } from '../../core/route.ts';
import { button, buttons, callout, form, heading, hidden, select, textField } from '../../views/controls.ts';
import { termName } from '../common/lookup.ts';
import { deployedProgramme, uploadsOf } from './upload.ts';

/** `term` is a field named `for`: the term to score under the new settings. */
export function settingsForm(visit: Visit, text: string, term: Content): Html {
  const box = textField(visit, {
    name: 'settings',
    label: 'The programme file',
    hint: 'One “key: value” a line; lines that start with # are ignored. The manual’s page “programme” explains every key.',
    value: text,
    rows: 22,
    code: true,
    required: true,
  });
  return form(visit, [box, term, buttons(button('save', 'Check these settings', 'secondary'))], {
    to: link(visit, '/settings'),
  });
}

const save: Action = {
  async perform(visit, posted) {
    const file = { name: SETTINGS_FILE, bytes: Buffer.from(`${field(posted, 'settings')}\n`) };
    readProgramme(file);
    const uploads = uploadsOf(visit);
    await uploads.remove((await uploads.list()).filter(isProgrammeFile).map(({ name }) => name));
    await uploads.add([file]);
    return { recorded: { action: 'edited the settings, not yet sent' } };
  },
  next: (visit, posted) => link(visit, '/check', { for: field(posted, 'for') }),
};

export const settingsRoute: Route = {
  path: '/settings',
  rule: 'office',
  async show(visit) {
    const { store, state } = visit;
    const uploads = uploadsOf(visit);
    const [edited] = await uploads.read((await uploads.list()).filter(isProgrammeFile));
    const deployed = deployedProgramme(visit);
    const inForce = state.config === null && deployed ? deployed : await currentProgramme(store.artifacts, state);
    const open = visit.terms
      .filter(({ state }) => state === 'open')
      .map(({ term }): [string, string] => [term, `Score ${termName(term)} again with them`]);
    const term =
      visit.refused || open.length === 0
        ? hidden('for', visit.refused ? field(visit.refused.form, 'for') : '')
        : select('for', 'When do they apply?', [['', 'From the next upload on'], ...open.reverse()]);
    const lead = 'How files are read and scored. You will see what a change does before it counts.';
    const body = html`${heading('Settings', lead)}
${edited && callout(html`These are your edits, which are not in force yet. <a href="${link(visit, '/upload')}">Send or remove them</a>`, 'warning')}
${deployed && callout('This programme’s file is part of the deployment. Ask your cloud engineer to make the same change there, or it will not last.')}
${settingsForm(visit, edited ? Buffer.from(edited.bytes).toString() : writeProgramme(inForce), term)}`;
    return { title: 'Settings', body, tab: 'settings' };
  },
  actions: new Map([['save', save]]),
};
