import { sha256 } from '../../domain/common/hash.ts';

/** Some file systems store a letter as nine bytes, and allow 255 in all. */
const MAX_LETTERS = 24;
const HASH_DIGITS = 16;

/** The id's letters, to find it by, and a hash of the exact id, so that no file system takes two ids for one. */
export function teacherReportFile(teacher: string): string {
  const letters = [...teacher.normalize('NFC').replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')].slice(0, MAX_LETTERS).join('');
  return `${letters.replace(/^-|-$/g, '') || 'teacher'}-${sha256(JSON.stringify(teacher)).slice(0, HASH_DIGITS)}.html`;
}
