/** The questions that turn a programme's first file into its settings. The answers are kept in the address. */
import type { DraftAnswers, PreparedUpload } from '../../../shared/app/operations/portal/prepare-upload.ts';
import { unique } from '../../../shared/domain/common/collections.ts';
import { type Content, html } from '../../../shared/views/common/html.ts';
import type { Visit } from '../../core/route.ts';
import { button, buttons, choice, select } from '../../views/controls.ts';
import { deployedProgramme } from './upload.ts';

type Draft = NonNullable<PreparedUpload['draft']>;

const [TEACHER, RATING, COMMENTS] = ['teacher-column', 'rating-column', 'comment-column'];

function answersIn(fields: URLSearchParams | FormData) {
  const all = (name: string) => fields.getAll(name).map(String).filter(Boolean);
  return { teacher: all(TEACHER).at(0), rating: all(RATING).at(0), comments: all(COMMENTS) };
}

/** The answers in the address, or in a form. Undefined if the programme has its settings already. */
export function draftAnswers(visit: Visit, posted?: FormData): DraftAnswers | undefined {
  const { roles, state, url } = visit;
  const isNew = state.terms.length === 0 && !deployedProgramme(visit);
  return roles.office && isNew ? answersIn(posted ?? url.searchParams) : undefined;
}

/** The check page's address with the answers that a form gave. */
export function addressWith({ url }: Visit, posted: FormData): string {
  const query = new URLSearchParams({ for: url.searchParams.get('for') ?? '' });
  for (const name of [TEACHER, RATING, COMMENTS])
    for (const value of posted.getAll(name)) query.append(name, String(value));
  return `${url.pathname}?${query}`;
}

const shownTeacher = ({ teacher }: Draft) => (teacher.length === 1 ? teacher[0] : undefined);

/** Whether the form's answers differ from those under which its page read the file. */
export function hasNewAnswers({ url }: Visit, draft: Draft, posted: FormData): boolean {
  const shown = { teacher: shownTeacher(draft), rating: draft.rating, comments: answersIn(url.searchParams).comments };
  return JSON.stringify(answersIn(posted)) !== JSON.stringify(shown);
}

export function draftQuestions(visit: Visit, draft: Draft): Content {
  const columns = draft.headers.map((header): [string, string] => [header, header]);
  const orElse = (chosen: string | undefined, label: string): [string, string][] =>
    chosen ? columns : [['', label], ...columns];
  const kept = answersIn(visit.url.searchParams).comments;
  const comments = unique([...draft.suggested.comments, ...kept]).map((column) =>
    choice(visit, 'checkbox', { name: COMMENTS, value: column, label: column, checked: kept.includes(column) }),
  );
  const teacher = shownTeacher(draft);
  const noColumn = draft.unsettled.length > 0 ? 'Choose a column' : 'None: the file’s name or its headers do';
  return html`<h2>Your settings</h2><p>Lectern drafted them from ${draft.file}, and will read later files in the same way.</p>
${select(TEACHER, 'Which column names the teacher?', orElse(teacher, draft.teacher.join(' and ') || noColumn), teacher)}
${select(RATING, 'Which column is the overall rating?', orElse(draft.rating, 'None: take the mean of the questions'), draft.rating)}
${!draft.rating && draft.suggested.rating && html`<p class="hint">“${draft.suggested.rating}” looks like one.</p>`}
${comments.length > 0 && html`<fieldset><legend>Keep students’ comments from these columns?</legend><p class="hint">You review them before any teacher sees them.</p>${comments}</fieldset>`}
${buttons(button('answer', 'Read the file with these answers', 'secondary'), button('edit', 'Edit all the settings', 'plain'))}`;
}
