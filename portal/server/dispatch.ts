/** Serves a programme's routes. Nothing reaches one without `authorize`, and nothing leaves one unrecorded. */
import { once } from '../../shared/app/operations/portal/once.ts';
import { sha256 } from '../../shared/domain/common/hash.ts';
import { Rejection } from '../../shared/domain/common/rejection.ts';
import { sameTeacher } from '../../shared/domain/teacher.ts';
import { PROGRAMME_NAME } from '../../shared/store/keys.ts';
import { recordAccess } from '../../shared/store/portal/access-record.ts';
import { authorize } from '../core/authorize.ts';
import { link } from '../core/links.ts';
import type { Portal } from '../core/portal.ts';
import { field, NotFound, parameter, type Recorded, type Route, type Visit } from '../core/route.ts';
import { askToSignIn, foreignForm, ownForm } from './guard.ts';
import { enter } from './programmes.ts';
import { fileResponse, forbidden, messagePage, type PortalContext, pageResponse } from './respond.ts';

const UNMIGRATED =
  'These results were stored by an earlier Lectern, and can only be read until your cloud engineer has run “lectern status” once.';

/** An authorized request. `self` is the user's own id in the roster, even during a preview. */
interface Call {
  c: PortalContext;
  route: Route;
  visit: Visit;
  self?: string;
}

function record({ visit, self }: Call, recorded: Recorded): Promise<void> {
  const action = visit.target.as === undefined ? recorded.action : `${recorded.action}, in a preview`;
  const by = { user: visit.session.user, teacher: self };
  return recordAccess(visit.portal.store.table, visit.programme, { ...recorded, action, by });
}

async function show(call: Call): Promise<Response> {
  const { c, route, visit, self } = call;
  const { recorded, ...answer } = await route.show(visit);
  const isOwn = self !== undefined && recorded?.teacher !== undefined && sameTeacher(self, recorded.teacher);
  // If the record cannot be written, the page is not shown.
  if (recorded && !isOwn) await record(call, recorded);
  if ('redirect' in answer) {
    if (visit.refused) throw new Rejection(visit.refused.problem);
    return c.redirect(answer.redirect, 303);
  }
  if ('body' in answer) return pageResponse(c, answer, visit.refused ? 422 : 200, visit);
  const address = await visit.portal.transfers?.downloadAddress(visit.programme, answer.download);
  return address ? c.redirect(address, 303) : fileResponse(c, answer.download, answer.inline);
}

/** The same for a form that is submitted again unchanged, and new if the user went back and altered it. */
async function submissionId({ session, url }: Visit, form: FormData): Promise<string> {
  const contentOf = async (value: FormDataEntryValue) =>
    typeof value === 'string' ? value : [value.name, sha256(new Uint8Array(await value.arrayBuffer()))];
  const fields = await Promise.all([...form].map(async ([name, value]) => [name, await contentOf(value)]));
  return sha256(JSON.stringify([session.id, url.pathname, url.search, fields]));
}

async function act(call: Call): Promise<Response> {
  const { c, route, visit } = call;
  const form = await ownForm(c, visit.portal.origin, visit.session);
  const action = form && route.actions?.get(field(form, 'do'));
  if (!form || !action) return foreignForm(c);
  // A view of a state that this role may not migrate keeps what is written to it only in memory.
  if (visit.store !== visit.portal.store) throw new Rejection(UNMIGRATED);
  try {
    const { run } = await once(visit.portal.store.table, await submissionId(visit, form), async () => {
      const { recorded, run } = await action.perform(visit, form);
      await record(call, { run, ...recorded });
      return { run };
    });
    return c.redirect(run ? link(visit, '/run', { run }) : (action.next?.(visit, form) ?? link(visit, '')), 303);
  } catch (error) {
    if (!(error instanceof Rejection)) throw error;
    return show({ ...call, visit: { ...visit, refused: { problem: error.message, form } } });
  }
}

export async function dispatch(portal: Portal, route: Route, c: PortalContext): Promise<Response> {
  const { session } = c.var;
  if (!session) return askToSignIn(c);
  const programme = c.req.param('programme') ?? '';
  if (!PROGRAMME_NAME.test(programme)) return forbidden(c);

  const url = new URL(c.req.url);
  const [teacher, department, term, as] = ['teacher', 'department', 'term', 'as'].map((name) =>
    parameter({ url }, name),
  );
  const target = { teacher, department, term, as };
  const { store, state, roles } = await enter(portal, programme, session.user);
  const changes = c.req.method === 'POST';
  const grant = authorize({ rule: route.rule, roles, target, changes }, state);
  if (!grant) return forbidden(c);

  const visit = { ...grant, portal, session, store, state, programme, url, target };
  try {
    return await (changes ? act : show)({ c, route, visit, self: roles.teacher });
  } catch (error) {
    if (error instanceof NotFound) return pageResponse(c, messagePage('Not found', error.message), 404, visit);
    if (error instanceof Rejection)
      return pageResponse(c, messagePage('That cannot be done', error.message), 422, visit);
    throw error;
  }
}
