/** Who has seen and done what, and who is signed in. */
import { endSessions, liveSessions } from '../../../shared/app/operations/portal/sessions.ts';
import { accessPage } from '../../../shared/app/queries/portal/access.ts';
import { html } from '../../../shared/views/common/html.ts';
import { link, linkHere } from '../../core/links.ts';
import { type Action, field, parameter, type Route, type Visit } from '../../core/route.ts';
import { button, form, heading, hidden, searchForm, subpages, table, textField, unseen } from '../../views/controls.ts';
import { paged } from '../../views/paging.ts';
import { time } from '../../views/time.ts';

const tabs = (visit: Visit) =>
  subpages(visit, [
    ['/access', 'Who saw and did what'],
    ['/sessions', 'Signed in now'],
  ]);

export const accessRoute: Route = {
  path: '/access',
  rule: 'office',
  async show(visit) {
    const person = parameter(visit, 'person')?.trim() || undefined;
    const { entries, older } = await accessPage(visit.store.table, visit.programme, {
      after: parameter(visit, 'after'),
      person,
    });
    const rows = entries.map(({ at, by, action, teacher, department, term, run }) => [
      time(at),
      by?.user ?? 'someone who has been erased',
      run ? html`<a href="${link(visit, '/run', { run })}">${action}</a>` : action,
      [teacher, department, term].filter(Boolean).join(', '),
    ]);
    const body = html`${heading('Access', 'Every action in the portal is recorded, and every look at another person’s results.')}${tabs(visit)}
${searchForm(visit, textField(visit, { name: 'person', label: 'A teacher’s id, or an email address', value: person }))}
${person && html`<p class="hint">Departments’ pages, reports and exports hold many teachers at once. They are only in the full list.</p>`}
${rows.length > 0 ? table(['When', 'Who', 'What', 'About'], rows) : html`<p>Nothing was found${older && ' among these entries'}.</p>`}
${older && html`<p class="pager"><a href="${linkHere(visit, { after: older })}" rel="next">Older entries</a></p>`}`;
    return { title: 'Access', body, tab: 'access' };
  },
};

const signOut: Action = {
  async perform({ store }, posted) {
    let teacher: string | undefined;
    await endSessions(store.table, (session) => {
      const isMeant = session.user === field(posted, 'user');
      if (isMeant) teacher ??= session.teacher;
      return isMeant;
    });
    return { recorded: { action: 'ended someone’s sessions', teacher } };
  },
  next: (visit) => linkHere(visit, { done: 'signed-out' }),
};

export const sessionsRoute: Route = {
  path: '/sessions',
  rule: 'office',
  async show(visit) {
    const sessions = await liveSessions(visit.store.table, visit.portal.signIn.issuer);
    const { shown, pager } = paged(visit, [...Map.groupBy(sessions, ({ user }) => user)]);
    const rows = shown.map(([user, own]) => [
      user,
      time(own[0].startedAt),
      own.length,
      user === visit.session.user
        ? 'This is you'
        : form(visit, [hidden('user', user), button('sign-out', ['Sign out', unseen(user)], 'plain')]),
    ]);
    const lead =
      'Signing someone out does not stop them signing in again. For that, take them off the roster or out of the deployment’s settings.';
    const body = html`${heading('Access', lead)}${tabs(visit)}${table(['Who', 'Last signed in', 'Sessions', 'End them'], rows)}${pager}`;
    return { title: 'Signed in now', body, tab: 'access' };
  },
  actions: new Map([['sign-out', signOut]]),
};
