import { UNDATED } from '../../../../shared/domain/dataset.ts';
import { draftProgramme } from '../../../../shared/intake/draft/draft-programme.ts';
import { readProgramme } from '../../../../shared/intake/programme/read-programme.ts';
import { readDrop } from '../../../../shared/intake/read/read-drop.ts';
import { fileOf } from '../support.ts';

export const lines = (...rows) => `${rows.flat().join('\n')}\n`;

export const times = (count, rowOf) => Array.from({ length: count }, (_, i) => rowOf(i));

/** Reads a file under a programme given as YAML. */
export const readWith = (yaml, content, name = 'export.csv') =>
  readDrop(fileOf(content, name), readProgramme(fileOf(`# a programme\n${yaml}`)), UNDATED);

export const draftOf = (content, { name = 'export.csv', teacher = undefined } = {}) =>
  draftProgramme(fileOf(content, name), 'teaching', { teacher });

/** What "init" and then "run" make of a file, with no edit in between. */
export async function afterInit(content, options = {}) {
  const { text, unsettled } = await draftOf(content, options);
  if (unsettled.length > 0) throw new Error(unsettled.join('\n'));
  const dataset = await readWith(text, content, options.name);
  return { ...dataset, text, programme: readProgramme(fileOf(text)), names: namesOf(dataset) };
}

export const namesOf = ({ indicators }) => indicators.map(({ name }) => name);

/** Each evaluation as [teacher, section, responses, ...values], rounded to six decimals. */
export const brief = ({ evaluations }) =>
  evaluations.map(({ teacher, section, responses, values }) => [
    teacher,
    section,
    responses,
    ...values.map((value) => (value === null ? null : Number(value.toFixed(6)))),
  ]);
