import { compareText, unique } from '../../domain/common/collections.ts';
import { counted } from '../../domain/common/counts.ts';
import { nameKey } from '../../domain/common/names.ts';
import type { Dataset, Evaluation } from '../../domain/dataset.ts';
import { pool } from '../values/pool.ts';
import { readingOf } from './align.ts';
import { evaluationKey, looseSectionKey } from './identity.ts';

/** Gives one teacher's sections the same key if they are one class. Listed courses are paired by their section numbers. */
function classKeyReader(crossListed: readonly string[][]): (evaluation: Evaluation) => string {
  const lists = new Map(crossListed.flatMap((names, list) => names.map((name) => [nameKey(name), list])));
  return ({ teacher, section, course, crossList }) => {
    if (crossList) return `${teacher}\ngroup ${nameKey(crossList)}`;
    if (lists.has(nameKey(section))) return `${teacher}\nlist ${lists.get(nameKey(section))}`;
    if (!course || !lists.has(nameKey(course))) return `${teacher}\nsection ${section}`;
    return `${teacher}\nlist ${lists.get(nameKey(course))} ${looseSectionKey(section.slice(course.length))}`;
  };
}

/** One term with each teacher's cross-listed sections pooled into one, named like "AST101+PHY101". */
export function poolCrossListed(dataset: Dataset, crossListed: readonly string[][] = []): Dataset {
  if (crossListed.length === 0 && !dataset.evaluations.some(({ crossList }) => crossList)) return dataset;
  const renamed = new Map<string, string>();
  const evaluations = [...Map.groupBy(dataset.evaluations, classKeyReader(crossListed)).values()].map((sections) => {
    if (sections.length === 1) return sections[0];
    const joined = (names: string[]) => unique(names.filter(Boolean)).sort(compareText).join('+');
    const [section, course] = [
      joined(sections.map((one) => one.section)),
      joined(sections.map((one) => one.course ?? '')),
    ];
    for (const one of sections) renamed.set(evaluationKey(one), section);
    return { ...pool(sections), section, ...(course && { course }) };
  });
  if (renamed.size === 0) return dataset;
  const classes = renamed.size - (dataset.evaluations.length - evaluations.length);
  const note = `${counted(renamed.size, 'cross-listed section')} were pooled into ${counted(classes, 'evaluation')}.`;
  const reading = readingOf(dataset);
  const comments = dataset.comments?.map((one) => ({
    ...one,
    section: renamed.get(evaluationKey(one)) ?? one.section,
  }));
  return {
    ...dataset,
    evaluations,
    reading: { ...reading, notes: [...reading.notes, note] },
    ...(comments && { comments }),
  };
}
