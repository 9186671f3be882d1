/** What surrounds every page. */
import { createHash } from 'node:crypto';
import { DEFAULT_PROGRAMME } from '../../shared/domain/programme/programme.ts';
import { type Content, Html, html } from '../../shared/views/common/html.ts';
import { SHEET_STYLES } from '../../shared/views/common/sheet.ts';
import styles from '../../shared/views/generated/styles.ts';
import { link, programmePath } from '../core/links.ts';
import { type Page, parameter, type SignedIn, type Tab, type Visit } from '../core/route.ts';

const STYLES = SHEET_STYLES + styles.portal;

/** How the content policy names the one stylesheet that a page may have. */
export const STYLES_HASH = `'sha256-${createHash('sha256').update(STYLES).digest('base64')}'`;

/** What `done` in an address stands for. An address cannot put words of its own on a page. */
const CONFIRMATIONS = new Map([
  ['released', 'The term is released. Teachers and chairs can see it now.'],
  ['reopened', 'The term is open again, and hidden from teachers and chairs.'],
  ['rolled-back', 'The change has been undone.'],
  ['withdrawn', 'The term’s scores and files have been withdrawn.'],
  ['read-again', 'Nothing has been sent yet. This is how the file reads with your answers.'],
  ['declined', 'The file has been set aside. No score has changed.'],
  ['replied', 'Your reply is saved, and now appears beside this score.'],
  ['reply-removed', 'Your reply has been removed.'],
  ['appealed', 'Your appeal has been sent to the office. Its answer will appear on this page.'],
  ['answered', 'The answer is on the teacher’s page.'],
  ['reviewed', 'Your review is saved.'],
  ['signed-out', 'They have been signed out.'],
]);

function tabsOf(visit: Visit): [Tab, string, string][] {
  const { office, registrar, teacher, chairs } = visit.roles;
  const tabs: [shown: boolean, tab: Tab, label: string, href: string][] = [
    [office, 'home', 'Terms', link(visit, '')],
    [office || registrar, 'upload', 'Upload', link(visit, '/upload')],
    [office || registrar, 'runs', office ? 'History' : 'Receipts', link(visit, '/runs')],
    [office, 'teachers', 'Teachers', link(visit, '/teachers')],
    [office, 'appeals', 'Appeals', link(visit, '/appeals')],
    [office, 'access', 'Access', link(visit, '/access')],
    [office, 'settings', 'Settings', link(visit, '/settings')],
    [teacher !== undefined, 'results', 'My results', link(visit, '/teacher', { teacher })],
    [teacher !== undefined && !office, 'dossier', 'My dossier', link(visit, '/dossier', { teacher })],
    [chairs.length > 0, 'department', 'My department', link(visit, '/department', { department: chairs[0] })],
  ];
  return tabs.flatMap(([shown, ...tab]) => (shown ? [tab] : []));
}

function navigation(visit: Visit, current?: Tab): Html {
  const items = tabsOf(visit).map(
    ([tab, label, href]) => html`<a href="${href}"${tab === current && html` aria-current="page"`}>${label}</a>`,
  );
  return html`<nav class="tabs" aria-label="Main">${items}</nav>`;
}

function previewBanner({ target, roles, programme }: Visit): Content {
  const who = roles.teacher ?? `the chair of ${roles.chairs[0]}`;
  return (
    target.as !== undefined &&
    html`<p class="preview">Preview: this is what ${who} sees now. <a href="${programmePath(programme)}">End the preview</a></p>`
  );
}

function messages(visit: Visit): Content {
  if (visit.refused) {
    return html`<div class="callout warning" role="alert"><b>Nothing was changed.</b><p class="words">${visit.refused.problem}</p></div>`;
  }
  const confirmation = CONFIRMATIONS.get(parameter(visit, 'done') ?? '');
  return confirmation && html`<div class="callout good" role="status">${confirmation}</div>`;
}

export function framed(page: Page, { visit, session }: { visit?: Visit; session?: SignedIn }): string {
  const programme = visit && visit.programme !== DEFAULT_PROGRAMME.name && visit.programme;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${visit?.refused && 'Not done: '}${page.title} · Lectern</title>
<style>${new Html(STYLES)}</style>
</head>
<body class="portal">
<header class="masthead">
<a class="skip" href="#main">Skip to the content</a>
${visit && previewBanner(visit)}
<div class="topline"><a class="brand" href="/">Lectern${programme && html` <span>${programme}</span>`}</a>
${session && html`<p class="account"><span>${session.user}</span> <a href="/account">Sign out</a></p>`}</div>
${visit && navigation(visit, page.tab)}
</header>
<main id="main">
${visit && messages(visit)}
${page.body}
</main>
</body>
</html>
`.markup;
}
