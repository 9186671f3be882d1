import { joinTerm } from '../../../../shared/intake/join/join-term.ts';
import { readProgramme } from '../../../../shared/intake/programme/read-programme.ts';
import { readDrop } from '../../../../shared/intake/read/read-drop.ts';
import { fileOf, TERM } from '../support.ts';

export const programmeOf = (yaml = '') => readProgramme(fileOf(`name: test\n${yaml}`, 'programme.yaml'));

/** `files` maps names to their content, in the order in which they were sent. */
export async function dropsOf(files, programme, term = TERM) {
  const drops = [];
  for (const [name, content] of Object.entries(files)) {
    drops.push({ name, dataset: await readDrop(fileOf(content, name), programme, term) });
  }
  return drops;
}

export async function join(files, yaml = '', term = TERM) {
  const programme = programmeOf(yaml);
  return joinTerm(term, await dropsOf(files, programme, term), programme);
}

/** Each evaluation as one line: who, their indicators, and their rating. */
export const lines = ({ dataset }) =>
  dataset.evaluations.map(
    ({ teacher, section, values, rating }) =>
      `${[teacher, section].join(' ').trim()}: ${values.join(',')} -> ${rating}`,
  );

export const namesIn = ({ dataset }) => dataset.indicators.map(({ name }) => name);
