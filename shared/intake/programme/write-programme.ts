import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'yaml';
import { DEFAULT_PROGRAMME, type Programme } from '../../domain/programme/programme.ts';

const isDefault = (key: string, value: unknown) => isDeepStrictEqual(value, DEFAULT_PROGRAMME[key as keyof Programme]);

/** A programme file that `readProgramme` reads as this programme. It leaves out the keys that have their defaults. */
export function writeProgramme({ name, questions, sources, skip, fixedScales: _, ...plain }: Programme): string {
  // A file names these lists' items by keys.
  const keyed = {
    questions: questions && new Map(questions.map(({ id, ...question }) => [id, question])),
    sources: sources && new Map(sources.map(({ name, ...source }) => [name, source])),
    skip: skip && {
      withoutTeacher: skip.withoutTeacher,
      where: skip.where && new Map(skip.where.map(({ column, texts }) => [column, texts])),
      rows: skip.rows && new Map(skip.rows.map(({ file, numbers }) => [file, numbers])),
    },
  };
  const chosen = Object.entries(plain).filter(([key, value]) => !isDefault(key, value));
  // Stored programmes hold undefined where a file has no key, and the writer leaves those out.
  return stringify({ name, ...Object.fromEntries(chosen), ...keyed }, { lineWidth: 0, aliasDuplicateObjects: false });
}
