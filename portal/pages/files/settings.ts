/** The programme file. An edit waits among the uploads, so that the office sees its effect before it counts. */
import { isProgrammeFile, SETTINGS_FILE } from '../../../shared/app/operations/portal/prepare-upload.ts';
import { currentProgramme } from '../../../shared/app/queries/programmes.ts';
import { readProgramme } from '../../../shared/intake/programme/read-programme.ts';
import { writeProgramme } from '../../../shared/intake/programme/write-programme.ts';
import { type Content, html } from '../../../shared/views/common/html.ts';
import { link } from '../../core/links.ts';
import { type Action, field, parameter, type Route, type Visit } from '../../core/route.ts';
import { button, buttons, callout, form, heading, hidden, select, textField } from '../../views/controls.ts';
import { termName } from '../common/lookup.ts';
import { deployedProgramme, uploadsOf } from './upload.ts';

/** Puts a programme file among the uploads, in the place of any other. */
export async function keepSettings(visit: Visit, text: string) {
  const file = { name: SETTINGS_FILE, bytes: Buffer.from(text) };
  readProgramme(file);
  const uploads = uploadsOf(visit);
  await uploads.remove((await uploads.list()).filter(isProgrammeFile).map(({ name }) => name));
  await uploads.add([file]);
  return { recorded: { action: 'edited the settings, not yet sent' } };
}

const save: Action = {
  perform: (visit, posted) => keepSettings(visit, `${field(posted, 'settings')}\n`),
  next: (visit, posted) => link(visit, '/check', { for: field(posted, 'for') }),
};

/** Asks which term to score again, unless the settings go with files that are being uploaded. */
function termField(visit: Visit, hasFiles: boolean): Content {
  const chosen = visit.refused ? field(visit.refused.form, 'for') : parameter(visit, 'for');
  const open = visit.terms
    .filter(({ state }) => state === 'open')
    .map(({ term }): [string, string] => [term, `Score ${termName(term)} again with them`]);
  if (hasFiles || open.length === 0) return hidden('for', chosen ?? '');
  return select('for', 'When do they apply?', [['', 'From the next upload on'], ...open.reverse()], chosen);
}

export const settingsRoute: Route = {
  path: '/settings',
  rule: 'office',
  async show(visit) {
    const { store, state } = visit;
    const uploads = await uploadsOf(visit).list();
    const [edited] = await uploadsOf(visit).read(uploads.filter(isProgrammeFile));
    const deployed = deployedProgramme(visit);
    const inForce = state.config === null && deployed ? deployed : await currentProgramme(store.artifacts, state);
    const box = textField(visit, {
      name: 'settings',
      label: 'The programme file',
      hint: 'One “key: value” a line; lines that start with # are ignored. The manual’s page “programme” explains every key.',
      value: edited ? Buffer.from(edited.bytes).toString() : writeProgramme(inForce),
      rows: 22,
      code: true,
      required: true,
    });
    const term = termField(visit, !uploads.every(isProgrammeFile));
    const body = html`${heading('Settings', 'How files are read and scored. Nothing changes until you have checked the settings and sent them.')}
${edited && callout(html`These settings are not in force yet. To drop them, remove ${edited.name} <a href="${link(visit, '/upload')}">from your uploads</a>.`, 'warning')}
${deployed && callout('This programme’s file is part of the deployment. Ask your cloud engineer to make the same change there, or it will not last.')}
${form(visit, [box, term, buttons(button('save', 'Check these settings'))])}`;
    return { title: 'Settings', body, tab: 'settings' };
  },
  actions: new Map([['save', save]]),
};
