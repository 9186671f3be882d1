/** The text as a pattern that matches only itself. Node 20 has no RegExp.escape. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}
