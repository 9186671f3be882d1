/** Reviewing students' comments, a page at a time or all at once. */
import { type CommentAction, reviewComments } from '../../../shared/app/operations/review-comments.ts';
import { commentsForReview, type ReviewedComment } from '../../../shared/app/queries/comments.ts';
import type { CommentStatus } from '../../../shared/domain/comment.ts';
import { counted, whole } from '../../../shared/domain/common/counts.ts';
import { Rejection } from '../../../shared/domain/common/rejection.ts';
import { type Content, html } from '../../../shared/views/common/html.ts';
import { link, linkHere } from '../../core/links.ts';
import { type Action, decisionOf, field, parameter, type Route, type Visit } from '../../core/route.ts';
import {
  badge,
  button,
  buttons,
  choice,
  form,
  heading,
  hidden,
  linkButton,
  switcher,
  textField,
} from '../../views/controls.ts';
import { paged } from '../../views/paging.ts';
import { publishedTerm, termName } from '../common/lookup.ts';

const STATUSES = new Map<CommentStatus, string>([
  ['pending', 'To review'],
  ['released', 'Released'],
  ['redacted', 'Redacted'],
  ['hidden', 'Hidden'],
]);
const FLAGS = { abuse: 'May be abusive', name: 'May name someone' };
const PAGE_SIZE = 25;

const statusOf = (visit: Visit) =>
  [...STATUSES.keys()].find((status) => status === parameter(visit, 'status')) ?? 'pending';

function commentView(
  visit: Visit,
  { id, teacher, section, question, text, redacted, flags, status }: ReviewedComment,
): Content {
  const decision = (value: string, label: string, checked = false) =>
    choice(visit, 'radio', { name: `decision-${id}`, value, label, checked });
  const start = {
    pending: flags.length > 0 ? 'later' : 'release',
    released: 'release',
    redacted: 'redact',
    hidden: 'hide',
  }[status];
  const options = [
    ['release', 'Release'],
    ['redact', 'Redact'],
    ['hide', 'Hide'],
    ...(status === 'pending' ? [['later', 'Later']] : []),
  ];
  return html`<fieldset class="comment"><legend class="words">${text}</legend>
<p class="hint">${flags.map((flag) => html`${badge(FLAGS[flag], 'warning')} `)}${[teacher, section, question].filter(Boolean).join(' · ')}</p>
${hidden('comment', id)}<div class="decisions">${options.map(([value, label]) => decision(value, label, value === start))}</div>
<div class="redaction">${textField(visit, { name: `text-${id}`, label: 'What the teacher sees instead', value: redacted ?? text, rows: 3 })}</div></fieldset>`;
}

function reviewing(action: string, choose: (comments: ReviewedComment[], posted: FormData) => CommentAction[]): Action {
  return {
    async perform(visit, posted) {
      const { term } = publishedTerm(visit);
      // A comment that a colleague has reviewed meanwhile has left this list, and keeps their decision.
      const { comments } = await commentsForReview(visit.store, visit.state, term, { status: statusOf(visit) });
      const actions = choose(comments, posted);
      if (actions.length === 0)
        throw new Rejection(
          'No comment has a new decision. Choose Release, Redact or Hide for those that you have read.',
        );
      await reviewComments(visit.store, { ...decisionOf(visit), term, actions });
      return { recorded: { action: `${action} ${counted(actions.length, 'comment')}`, term } };
    },
    next: (visit) => linkHere(visit, { done: 'reviewed' }),
  };
}

function decided(comments: ReviewedComment[], posted: FormData): CommentAction[] {
  const onPage = new Set(posted.getAll('comment'));
  return comments
    .filter(({ id }) => onPage.has(id))
    .flatMap(({ id, status, text, redacted }): CommentAction | [] => {
      const [action, edited] = [field(posted, `decision-${id}`), field(posted, `text-${id}`)];
      if (action === 'release') return status === 'released' ? [] : { id, action };
      if (action === 'hide') return status === 'hidden' ? [] : { id, action };
      if (action !== 'redact' || edited === redacted) return [];
      if (edited !== text.replaceAll('\r\n', '\n').trim()) return { id, action, text: edited };
      throw new Rejection(
        `You chose Redact for “${text.slice(0, 60)}”, but left its text as it was. Edit the text, or choose Release.`,
      );
    });
}

const isUnflagged = ({ status, flags }: ReviewedComment) => status === 'pending' && flags.length === 0;

export const commentsRoute: Route = {
  path: '/comments',
  rule: 'office',
  async show(visit) {
    const [{ term, released }, status] = [publishedTerm(visit), statusOf(visit)];
    const { comments, counts } = await commentsForReview(visit.store, visit.state, term, { status });
    const { shown, pager } = paged(visit, comments, PAGE_SIZE);
    const unflagged = comments.filter(isUnflagged).length;
    const title = `Comments of ${termName(term)}`;
    const lead = `Those that may be abusive or name someone come first. A teacher sees what you release ${released ? 'at once' : 'once the term is released'}; chairs see no comments.`;
    const lists = [...STATUSES].map(([one, label]) => ({
      label: `${label} (${whole(counts[one])})`,
      href: link(visit, '/comments', { term, status: one }),
      current: one === status,
    }));
    const inBulk =
      unflagged > PAGE_SIZE &&
      html`<details><summary>Release many at once</summary><p>${counted(unflagged, 'comment')} carry no flag. The flags come from lists of words and names, so they miss things.</p>
${form(visit, buttons(button('release-unflagged', `Release all ${whole(unflagged)} unread`, 'secondary')))}</details>`;
    const list =
      shown.length > 0
        ? form(visit, [
            shown.map((comment) => commentView(visit, comment)),
            buttons(button('save', 'Save this page’s decisions')),
          ])
        : html`<p>${status === 'pending' ? 'No comment is left to review.' : 'There are none.'}</p>${buttons(linkButton(link(visit, '/term', { term }), `Back to ${termName(term)}`, 'primary'))}`;
    const body = html`${heading(title, lead, { href: link(visit, '/term', { term }), label: termName(term) })}${switcher('Comments by state', lists)}${inBulk}${list}${pager}`;
    return { title, body, tab: 'home', recorded: { action: 'viewed comments', term } };
  },
  actions: new Map([
    ['save', reviewing('reviewed', decided)],
    [
      'release-unflagged',
      reviewing('released', (comments) => comments.filter(isUnflagged).map(({ id }) => ({ id, action: 'release' }))),
    ],
  ]),
};
