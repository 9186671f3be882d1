/** Text as people see it: one kind of space, no invisible characters, accents composed. */
export function tidy(text: string): string {
  if (/^[!-~]*$/.test(text)) return text;
  return text
    .replace(/[\u200b\u200e\u200f\u2060\ufeff\u00ad]/g, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .normalize('NFC');
}

const ENTITIES = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", '#39': "'", nbsp: ' ' }));

/** A header as people see it. Survey systems that run in a browser leave HTML's escapes in their exports. */
export function tidyHeader(header: string): string {
  return tidy(header.replace(/&(#39|\w+);/g, (written, name) => ENTITIES.get(name) ?? written));
}

/** Equal for headers or words that differ only in case and spacing. Q1_1 stays apart from Q11. */
export function nameKey(name: string): string {
  return tidyHeader(name)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_.:*'’"\-–—]+/g, (gap, at, text) =>
      /\d/.test(text[at - 1] ?? '') && /\d/.test(text[at + gap.length] ?? '') ? '.' : '',
    );
}

/** The lower-case words of a header, whether it is spaced, snake_case or camelCase. */
export function wordsOf(name: string): string[] {
  return (
    name
      .replace(/['’]s\b/g, '')
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\p{M}]+|\d+/gu) ?? []
  );
}

/** The first few items, and how many more there are. */
export function some(items: readonly (string | number)[], shown = 5): string {
  return items.slice(0, shown).join(', ') + (items.length > shown ? ` and ${items.length - shown} more` : '');
}

export function quoted(names: readonly string[], shown?: number): string {
  return some(
    names.map((name) => `"${name}"`),
    shown,
  );
}
