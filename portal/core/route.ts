import type { Decision } from '../../shared/app/operations/decision.ts';
import type { Subject } from '../../shared/store/portal/access-record.ts';
import type { Session } from '../../shared/store/portal/sessions.ts';
import type { ProgrammeState } from '../../shared/store/programme-state.ts';
import type { Store } from '../../shared/store/store.ts';
import type { Html } from '../../shared/views/common/html.ts';
import type { Grant, Rule, Target } from './authorize.ts';
import type { Download, Portal } from './portal.ts';

/** The header's links. */
export type Tab =
  'home' | 'upload' | 'runs' | 'teachers' | 'appeals' | 'access' | 'settings' | 'results' | 'dossier' | 'department';

/** A session as its own browser presents it. */
export interface SignedIn extends Session {
  /** Proves that a form came from one of this session's pages. */
  formToken: string;
}

/** An authorized request about one programme. */
export interface Visit extends Grant {
  portal: Portal;
  session: SignedIn;
  store: Store;
  state: ProgrammeState;
  programme: string;
  url: URL;
  target: Target;
  /** A form that was refused: why, and what it held, so that the page can show both. */
  refused?: { problem: string; form: FormData };
}

/** A line of the access record, which the server completes with who and when. */
export interface Recorded extends Subject {
  action: string;
}

export interface Page {
  title: string;
  body: Html;
  tab?: Tab;
  /** Reloads the page after so many seconds. */
  refresh?: number;
  /** Another origin that the page's forms post to. */
  postsTo?: string;
}

/** A GET's answer. `recorded` is set wherever it shows someone's results. */
export type Answer = (
  | Page
  | { redirect: string }
  /** `inline` shows it in the browser, cut off from the portal's origin. */
  | { download: Download; inline?: boolean }
) & { recorded?: Recorded };

/** What one of a page's buttons does. A Rejection shows the page again, with the reason. */
export interface Action {
  /** `run` is the run that it started. */
  perform(visit: Visit, form: FormData): Promise<{ recorded: Recorded; run?: string }>;
  /** Where the browser goes next, unless a run was started. A repeated submission goes there too. */
  next?(visit: Visit, form: FormData): string;
}

/** A page under /p/<programme>. Its forms post to its own address, under its own rule. */
export interface Route {
  path: string;
  rule: Rule;
  show(visit: Visit): Promise<Answer>;
  /** By the value of the button that was pressed. */
  actions?: Map<string, Action>;
}

/** Asks for something that does not exist. The message is shown. */
export class NotFound extends Error {}

export const parameter = ({ url }: Pick<Visit, 'url'>, name: string) => url.searchParams.get(name) || undefined;

/** A form's text field, without the carriage returns that browsers add. */
export function field(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === 'string' ? value.replaceAll('\r\n', '\n').trim() : '';
}

export const decisionOf = ({ programme, session }: Visit): Decision => ({ programme, by: session.user });
