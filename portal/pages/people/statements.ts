/** Where a teacher replies to a section's score, or appeals it. */
import { appeal, reply } from '../../../shared/app/operations/portal/statements.ts';
import {
  type EvaluationRef,
  evaluationRefKey,
  MAX_STATEMENT_LENGTH,
  replyFinder,
} from '../../../shared/domain/reply.ts';
import { listAppeals } from '../../../shared/store/portal/appeals.ts';
import { deleteReply, listReplies } from '../../../shared/store/portal/replies.ts';
import { type Content, html } from '../../../shared/views/common/html.ts';
import { link } from '../../core/links.ts';
import { type Action, field, type Route, type Visit } from '../../core/route.ts';
import { button, buttons, callout, form, heading, linkButton, textField } from '../../views/controls.ts';
import { appealView } from '../common/appeal-view.ts';
import { evaluationName, namedScore } from '../common/lookup.ts';

function ownPage(visit: Visit, done?: string): string {
  const { teacher, term } = visit.target;
  return link(visit, '/teacher', { teacher, term, done });
}

function onSection(
  action: string,
  done: string,
  work: (visit: Visit, section: EvaluationRef, text: string) => Promise<void>,
): Action {
  return {
    async perform(visit, posted) {
      const score = await namedScore(visit);
      await work(visit, score, field(posted, 'text'));
      return { recorded: { action, teacher: score.teacher, term: score.term } };
    },
    next: (visit) => ownPage(visit, done),
  };
}

function statementForm(visit: Visit, box: { label: string; hint: string; value?: string }, send: Content) {
  const text = textField(visit, { name: 'text', ...box, rows: 8, required: true, maxLength: MAX_STATEMENT_LENGTH });
  if (visit.target.as !== undefined) return html`${text}${callout('Only the teacher can send this form.')}`;
  return form(visit, [text, buttons(send, linkButton(ownPage(visit), 'Cancel'))]);
}

export const replyRoute: Route = {
  path: '/reply',
  rule: 'that teacher',
  async show(visit) {
    const score = await namedScore(visit);
    const earlier = replyFinder(await listReplies(visit.store.table, visit.programme, score.teacher))(score);
    const title = `Reply to ${evaluationName(score)}`;
    const lead =
      'Your reply goes wherever this score goes: your page, your dossier, your chair’s pages and the office’s exports. It does not change the score.';
    const box = {
      label: 'Your reply',
      hint: 'Say what a reader should know about this class. Please name no student. You can change or remove the reply later.',
      value: earlier?.text,
    };
    const body = html`${heading(title, lead, { href: ownPage(visit), label: 'My results' })}
${statementForm(visit, box, button('save', 'Save the reply'))}
${earlier && visit.target.as === undefined && form(visit, button('remove', 'Remove my reply', 'plain'))}`;
    return {
      title,
      body,
      tab: 'results',
      recorded: { action: 'viewed a reply', teacher: score.teacher, term: score.term },
    };
  },
  actions: new Map([
    [
      'save',
      onSection('replied', 'replied', ({ store, programme }, section, text) =>
        reply(store.table, programme, section, text),
      ),
    ],
    [
      'remove',
      onSection('removed a reply', 'reply-removed', ({ store, programme }, section) =>
        deleteReply(store.table, programme, section),
      ),
    ],
  ]),
};

export const appealRoute: Route = {
  path: '/appeal',
  rule: 'that teacher',
  async show(visit) {
    const score = await namedScore(visit);
    const appeals = await listAppeals(visit.store.table, visit.programme, score.teacher);
    const earlier = appeals.filter((one) => evaluationRefKey(one) === evaluationRefKey(score));
    const title = `Appeal ${evaluationName(score)}`;
    const lead =
      'Only the teaching-quality office reads an appeal; your chair does not. The office can correct the data or exclude this evaluation from your record, and answers on your page.';
    const box = {
      label: 'What is wrong?',
      hint: 'For example: someone else taught the class, or the wrong students got the survey. An appeal cannot be changed once it is sent.',
    };
    const body = html`${heading(title, lead, { href: ownPage(visit), label: 'My results' })}${earlier.map(appealView)}
${earlier.every(({ answer }) => answer) && statementForm(visit, box, button('send', 'Send the appeal'))}`;
    return {
      title,
      body,
      tab: 'results',
      recorded: { action: 'viewed appeals', teacher: score.teacher, term: score.term },
    };
  },
  actions: new Map([
    [
      'send',
      onSection('appealed', 'appealed', ({ store, programme }, section, text) =>
        appeal(store.table, programme, section, text),
      ),
    ],
  ]),
};
