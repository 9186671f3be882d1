import type { Decision } from '../../../shared/app/operations/decision.ts';
import { Rejection } from '../../../shared/domain/common/rejection.ts';
import type { RunRequest } from '../../../shared/domain/run/run.ts';
import { type Content, html } from '../../../shared/views/common/html.ts';
import { link } from '../../core/links.ts';
import { type Action, decisionOf, field, type Page, type Visit } from '../../core/route.ts';
import { buttons, form, heading, linkButton, textField } from '../../views/controls.ts';

export const MAX_REASON_LENGTH = 300;

interface DecisionForm {
  title: string;
  before?: Content;
  /** What will happen, a sentence each. */
  effects: Content[];
  fields?: Content;
  reasonHint?: string;
  send: Content;
  /** Where Cancel leads, if not to the term. */
  back?: string;
}

export function decisionPage(
  visit: Visit,
  { title, before, effects, fields, reasonHint, send, back }: DecisionForm,
): Page {
  const { term } = visit.target;
  const hint = reasonHint ?? 'It goes into the history, with your name and the time.';
  const reason = textField(visit, {
    name: 'reason',
    label: 'Reason',
    hint,
    required: true,
    maxLength: MAX_REASON_LENGTH,
  });
  const cancel = linkButton(back ?? link(visit, term ? '/term' : '', { term }), 'Cancel');
  const body = html`${heading(title)}${before}
<h2>What happens</h2><ul>${effects.map((effect) => effect && html`<li>${effect}</li>`)}</ul>
${form(visit, [reason, fields, buttons(send, cancel)])}`;
  return { title, body, tab: 'home' };
}

function reasonedDecision(visit: Visit, posted: FormData): Decision {
  const reason = field(posted, 'reason');
  if (reason === '') throw new Rejection('Give a reason.');
  return { ...decisionOf(visit), reason };
}

/** Starts the runs, and returns the one to follow. */
export async function startAll({ portal }: Visit, requests: RunRequest[]): Promise<string | undefined> {
  for (const request of requests) await portal.start(request);
  return requests.at(-1)?.run;
}

type Work = (visit: Visit, decision: Decision, posted: FormData) => Promise<RunRequest[]>;

/** A decision that needs a reason. `action` is its line in the access record, and `done` its confirmation. */
export function decide(action: string, done: string | undefined, work: Work): Action {
  return {
    async perform(visit, posted) {
      const requests = await work(visit, reasonedDecision(visit, posted), posted);
      const { teacher, term } = visit.target;
      return { recorded: { action, teacher, term }, run: await startAll(visit, requests) };
    },
    next: (visit) => link(visit, visit.target.term ? '/term' : '', { term: visit.target.term, done }),
  };
}
