/** Markup that is safe to put in a page. Everything else is text, and is escaped on the way in. */
export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

export type Content = Html | string | number | false | null | undefined | readonly Content[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (typeof content === 'string') return content.replace(/[&<>"']/g, (character) => ENTITIES[character]);
  if (typeof content === 'number') return String(content);
  return content ? content.map(markupOf).join('') : '';
}

export function html(parts: TemplateStringsArray, ...contents: Content[]): Html {
  let markup = parts[0];
  for (let i = 0; i < contents.length; i++) markup += markupOf(contents[i]) + parts[i + 1];
  return new Html(markup);
}

/** Data for the page's script. No text in it can close the element. */
export function dataBlock(data: unknown): Html {
  return new Html(`<script type="application/json">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>`);
}

/** A whole page, which its own policy keeps off the network and from running any script but `script`. */
export function page(title: string, styles: string, body: Html, script?: { code: string; hash: string }): string {
  const policy = `default-src 'none'; style-src 'unsafe-inline'; img-src data:${script ? `; script-src '${script.hash}'` : ''}`;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${new Html(styles)}</style>
</head>
<body class="offline">
${body}
${script && new Html(`<script>${script.code}</script>`)}
</body>
</html>
`.markup;
}
