import { answerAppeal } from '../../../shared/app/operations/portal/statements.ts';
import { namesOf } from '../../../shared/app/queries/pages/records.ts';
import { Rejection } from '../../../shared/domain/common/rejection.ts';
import { APPEAL_OUTCOMES, type Appeal, MAX_STATEMENT_LENGTH } from '../../../shared/domain/reply.ts';
import { teacherKey } from '../../../shared/domain/teacher.ts';
import { listAppeals } from '../../../shared/store/portal/appeals.ts';
import { html } from '../../../shared/views/common/html.ts';
import { link } from '../../core/links.ts';
import { type Action, decisionOf, field, NotFound, parameter, type Route, type Visit } from '../../core/route.ts';
import { button, buttons, choice, form, heading, linkButton, table, textField } from '../../views/controls.ts';
import { paged } from '../../views/paging.ts';
import { time } from '../../views/time.ts';
import { appealBadge, appealView } from '../common/appeal-view.ts';
import { evaluationName } from '../common/lookup.ts';
import { MAX_REASON_LENGTH, startAll } from './decision-form.ts';

async function namer({ store, state }: Visit, appeals: Appeal[]): Promise<(appeal: Appeal) => string> {
  const names = await namesOf(
    store,
    state,
    appeals.map(({ teacher }) => teacher),
  );
  return ({ teacher }) => names.get(teacherKey(teacher)) || teacher;
}

export const appealsRoute: Route = {
  path: '/appeals',
  rule: 'office',
  async show(visit) {
    const appeals = await listAppeals(visit.store.table, visit.programme);
    const inOrder = [...appeals.filter(({ answer }) => !answer), ...appeals.filter(({ answer }) => answer).reverse()];
    const { shown, pager } = paged(visit, inOrder);
    const nameOf = await namer(visit, shown);
    const rows = shown.map((appeal) => [
      html`<a href="${link(visit, '/answer', { teacher: appeal.teacher, id: appeal.id })}">${nameOf(appeal)}, ${evaluationName(appeal)}</a>`,
      time(appeal.at),
      appealBadge(appeal),
    ]);
    const lead =
      rows.length > 0
        ? 'Those that have waited longest come first.'
        : 'Nobody has appealed. Teachers can, from their own page, once you release a term.';
    const body = html`${heading('Appeals', lead)}${rows.length > 0 && table(['Evaluation', 'Sent', 'State'], rows)}${pager}`;
    return {
      title: 'Appeals',
      body,
      tab: 'appeals',
      recorded: rows.length > 0 ? { action: 'viewed the list of appeals' } : undefined,
    };
  },
};

async function namedAppeal(visit: Visit): Promise<Appeal> {
  const appeals = await listAppeals(visit.store.table, visit.programme, visit.target.teacher ?? '');
  const appeal = appeals.find(({ id }) => id === parameter(visit, 'id'));
  if (!appeal) throw new NotFound('There is no such appeal.');
  return appeal;
}

function answerForm(visit: Visit) {
  const outcome = (value: string, label: string, hint: string) =>
    choice(visit, 'radio', { name: 'outcome', value, label, hint });
  return form(visit, [
    html`<fieldset><legend>Decision</legend>
${outcome('excluded', 'Uphold it, and exclude the evaluation', 'It loses its score, and no longer counts towards the teacher’s standing.')}
${outcome('upheld', 'Uphold it, and put it right in another way', 'For example with a corrected file. This form then changes no score.')}
${outcome('declined', 'Decline it', 'The score stands.')}</fieldset>`,
    textField(visit, {
      name: 'text',
      label: 'Answer',
      hint: 'Only the teacher and the office can read it.',
      rows: 5,
      required: true,
      maxLength: MAX_STATEMENT_LENGTH,
    }),
    textField(visit, {
      name: 'reason',
      label: 'Reason for the exclusion',
      hint: 'Needed only if you exclude. It is shown in the place of the score, so the chair sees it too.',
      maxLength: MAX_REASON_LENGTH,
    }),
    buttons(button('answer', 'Send the answer'), linkButton(link(visit, '/appeals'), 'Cancel')),
  ]);
}

const answer: Action = {
  async perform(visit, posted) {
    const appeal = await namedAppeal(visit);
    const outcome = APPEAL_OUTCOMES.find((known) => known === field(posted, 'outcome'));
    const [text, reason] = [field(posted, 'text'), field(posted, 'reason')];
    if (!outcome) throw new Rejection('Choose a decision.');
    if (outcome === 'excluded' && reason === '') throw new Rejection('Give a reason for the exclusion.');
    const request = await answerAppeal(visit.store, { ...decisionOf(visit), reason, appeal, outcome, text });
    const recorded = { action: `answered an appeal: ${outcome}`, teacher: appeal.teacher, term: appeal.term };
    return { recorded, run: await startAll(visit, request ? [request] : []) };
  },
  next: (visit) => link(visit, '/appeals', { done: 'answered' }),
};

export const answerRoute: Route = {
  path: '/answer',
  rule: 'office',
  async show(visit) {
    const appeal = await namedAppeal(visit);
    const { teacher, term } = appeal;
    const title = `Appeal by ${(await namer(visit, [appeal]))(appeal)}`;
    const lead = html`${evaluationName(appeal)}. <a href="${link(visit, '/teacher', { teacher, term })}">See the results in question</a>`;
    const body = html`${heading(title, lead, { href: link(visit, '/appeals'), label: 'Appeals' })}${appealView(appeal)}
${appeal.answer ? html`<p class="hint">Answered by ${appeal.answer.by}.</p>` : answerForm(visit)}`;
    return { title, body, tab: 'appeals', recorded: { action: 'viewed an appeal', teacher, term } };
  },
  actions: new Map([['answer', answer]]),
};
