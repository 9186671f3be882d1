const HIDDEN = /^(\.|~\$|__MACOSX$)/;
const BY_PRODUCT =
  /(\.(part|partial|filepart|crdownload|download|tmp|temp|swp)|~|_\$folder\$|^(thumbs\.db|desktop\.ini))$/i;

/** True for folder markers, and for what editors, file managers and unfinished uploads leave behind. */
export function isIgnoredName(keyOrName: string): boolean {
  const parts = keyOrName.split('/');
  const name = parts[parts.length - 1];
  return name === '' || parts.includes('__MACOSX') || HIDDEN.test(name) || BY_PRODUCT.test(name);
}
