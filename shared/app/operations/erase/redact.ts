const MARK = '[erased]';

/**
 * Removes an id from free text and file names, wherever it stands as a word. An id such as 7 cannot be told from a
 * count or a row number, so it goes only where a message quotes it.
 */
export function redactor(teacher: string): (text: string) => string {
  if (/^\d{1,3}$/.test(teacher)) return (text) => text.replaceAll(`"${teacher}"`, `"${MARK}"`);
  const literal = teacher.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  const word = new RegExp(`(?<![\\p{L}\\p{N}])${literal}(?![\\p{L}\\p{N}])`, 'giu');
  return (text) => text.replace(word, MARK);
}

/** Redacts a drop's or a receipt's file name, and leaves its programme and term. */
export function redactKey(key: string, redact: (text: string) => string): string {
  const [folder, programme, term, ...file] = key.split('/');
  return file.length > 0 ? [folder, programme, term, redact(file.join('/'))].join('/') : key;
}
