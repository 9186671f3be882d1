/** The names of pages' files and folders. They are made from users' text, and must suit every file system. */
import { sha256 } from '../../domain/common/hash.ts';

/** Some file systems store a letter as nine bytes, and allow 255 in all. */
const MAX_LETTERS = 24;
const HASH_DIGITS = 16;
/** Windows keeps these names for devices. */
const RESERVED = /^(con|prn|aux|nul|com\d|lpt\d)$/i;

/** The text's letters, to find it by, and a hash of the exact text, so that no file system takes two for one. */
function safeName(text: string, fallback: string): string {
  const letters = [...text.normalize('NFC').replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')].slice(0, MAX_LETTERS).join('');
  return `${letters.replace(/^-|-$/g, '') || fallback}-${sha256(JSON.stringify(text)).slice(0, HASH_DIGITS)}`;
}

export const teacherReportFile = (teacher: string): string => `${safeName(teacher, 'teacher')}.html`;

export const isTeacherReportFile = (file: string): boolean =>
  new RegExp(`-[0-9a-f]{${HASH_DIGITS}}\\.html$`).test(file);

export const dossierFile = (teacher: string): string => `${safeName(teacher, 'teacher')}-dossier.html`;

export const packFile = (department: string): string => `${safeName(department, 'department')}-pack.html`;

/** The term's own name wherever that is safe. Two terms never differ in case alone. */
export function termFolderName(term: string): string {
  const isSafe = /^[\p{L}\p{N}]([\p{L}\p{M}\p{N} _-]{0,22}[\p{L}\p{M}\p{N}])?$/u.test(term) && !RESERVED.test(term);
  return isSafe ? term : safeName(term, 'term');
}
