/** A page's words, without its script, styles or markup. */
export const textOf = (html) =>
  html
    .replace(/<(script|style)\b.*?<\/\1>/gs, '')
    .replace(/<\/?(b|a|i|span|strong|code)\b[^>]*>/g, '')
    .replace(/<[^>]+>/g, ' ')
    .replace(/\s+/g, ' ');

export const LEFTOVERS = /NaN|(?<!are )undefined|\bnull\b|Infinity|\bfalse\b|\[object/;
