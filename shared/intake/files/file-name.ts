/** What a file's name says about whose evaluations it holds. */
import { tidy } from '../../domain/common/names.ts';
import { matchPattern } from '../../domain/programme/pattern.ts';
import type { ReadingSettings } from '../../domain/programme/reading.ts';

const TEACHER_FOLDER = /(?:^|\/)teacher=([^/]+)\//;
const EXTENSION = /(\.(csv|tsv|txt|xlsx))?(\.gz)?$/i;

export type FileNameFields = Partial<Record<'teacher' | 'course' | 'section' | 'department' | 'year' | 'term', string>>;

/** Puts a file into the folder `teacher=ID`, which names the teacher of all its rows. */
export function nameForTeacher(name: string, teacher: string | undefined): string {
  return teacher === undefined
    ? name
    : `teacher=${teacher.replaceAll('%', '%25').replaceAll('/', '%2F').replaceAll('\\', '%5C')}/${name}`;
}

export function teacherOfFolder(name: string): string | undefined {
  const written = TEACHER_FOLDER.exec(name)?.[1];
  return written && tidy(written.replace(/%(25|2F|5C)/gi, decodeURIComponent));
}

export const baseName = (name: string): string => name.replace(/^.*[/\\]/, '');

/** The name without its folders and its extension. */
export const stemOf = (name: string): string => baseName(name).replace(EXTENSION, '');

/** The fields of the programme's pattern, and the teacher of a `teacher=ID` folder. */
export function fieldsOfFileName(name: string, { fileName }: Pick<ReadingSettings, 'fileName'>): FileNameFields {
  const fields = (fileName && matchPattern(fileName.replace(EXTENSION, ''), stemOf(name))) || {};
  const teacher = teacherOfFolder(name);
  return teacher ? { ...fields, teacher } : fields;
}
