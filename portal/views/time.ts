import { type Html, html } from '../../shared/views/common/html.ts';

/** In the server's time zone, which is named: a page without scripts cannot know the reader's. */
const FORMAT = new Intl.DateTimeFormat('en-GB', {
  day: 'numeric',
  month: 'short',
  year: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  timeZoneName: 'short',
});

export const time = (at: string): Html => html`<time datetime="${at}">${FORMAT.format(new Date(at))}</time>`;
