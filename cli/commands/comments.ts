import { type CommentAction, reviewComments } from '../../shared/app/operations/review-comments.ts';
import {
  type CommentFilter,
  commentCounts,
  commentsForReview,
  type ReviewedComment,
} from '../../shared/app/queries/comments.ts';
import { counted } from '../../shared/domain/common/counts.ts';
import { Rejection } from '../../shared/domain/common/rejection.ts';
import { tabulate } from '../../shared/views/exports/table.ts';
import type { StateOptions } from '../deployment.ts';
import { type ListingOptions, list } from '../listing.ts';
import { print, printJson } from '../print.ts';
import { withProgramme } from '../session.ts';

interface Options extends StateOptions, ListingOptions, CommentFilter {
  release?: string[];
  hide?: string[];
  redact?: string;
  text?: string;
  releaseUnflagged?: boolean;
}

const rowsOf = (comments: ReviewedComment[]) => comments.map((one) => ({ ...one, flags: one.flags.join(' ') }));

function namedActions({ release = [], hide = [], redact, text }: Options): CommentAction[] {
  if ((redact === undefined) !== (text === undefined)) throw new Rejection('--redact and --text go together.');
  const both = [...hide, redact].find((id, i) => id && (release.includes(id) || (i < hide.length && id === redact)));
  if (both) throw new Rejection(`The comment ${both} is given two decisions.`);
  return [
    ...release.map((id) => ({ id, action: 'release' as const })),
    ...hide.map((id) => ({ id, action: 'hide' as const })),
    ...(redact !== undefined && text !== undefined ? [{ id: redact, action: 'redact' as const, text }] : []),
  ];
}

async function decide(term: string, named: CommentAction[], options: Options): Promise<void> {
  const counts = await withProgramme(options, async ({ deployment, store, state }) => {
    const { teacher, releaseUnflagged } = options;
    const pending = releaseUnflagged
      ? (await commentsForReview(store, state, term, { teacher, status: 'pending' })).comments
      : [];
    const unflagged = pending
      .filter(({ flags }) => flags.length === 0)
      .map(({ id }) => ({ id, action: 'release' as const }));
    const decision = { programme: state.programme, by: await deployment.caller(), term };
    await reviewComments(store, { ...decision, actions: [...unflagged, ...named] });
    return commentCounts(store, state, term);
  });
  if (options.json) return printJson(counts);
  const { released, redacted, hidden, pending } = counts;
  print(
    `${term}: ${counted(released, 'comment')} released, ${redacted} redacted, ${hidden} hidden, ${pending} pending.`,
  );
}

export function comments(term: string, options: Options): Promise<void> {
  const named = namedActions(options);
  if (named.length > 0 || options.releaseUnflagged) return decide(term, named, options);
  return list(options, {
    noun: 'comment',
    sheet: 'Comments',
    none: 'No comment matches. Only the columns under columns.comments in the programme file are kept.',
    read: () =>
      withProgramme(
        options,
        async ({ store, state }) => (await commentsForReview(store, state, term, options)).comments,
      ),
    toTable: (all) =>
      tabulate(['id', 'teacher', 'section', 'term', 'question', 'status', 'flags', 'text', 'redacted'], rowsOf(all)),
    toShortTable: (all) =>
      tabulate(
        ['id', 'teacher', 'section', 'status', 'flags', 'text'],
        rowsOf(all).map((row) => ({ ...row, text: (row.redacted ?? row.text).replace(/\s+/g, ' ') })),
      ),
  });
}
