import { readFileSync } from 'node:fs';
import { scoreDataset } from '../../shared/analysis/scoring/score-dataset.ts';
import { unique } from '../../shared/domain/common/collections.ts';
import { DEFAULT_PROGRAMME } from '../../shared/domain/programme/programme.ts';
import { readDrop } from '../../shared/intake/read/read-drop.ts';
import { Random } from '../../shared/numerics/random.ts';
import { referenceFile } from './reference.ts';
import { changed, searched } from './search.ts';

export const NUMERIC_TASKS = ['chalmers', 'miami', 'toronto', 'synthetic'];
export const GRADE_TASKS = ['diabetes', 'faculty', 'iris', 'wine'];

export const taskFile = (task) => referenceFile(`tasks/${task}.csv`);

export const readTask = (task) =>
  readDrop({ name: `${task}.csv`, bytes: readFileSync(taskFile(task)) }, DEFAULT_PROGRAMME, '2026-Fall');

/** Three teachers in ten. */
export function someTeachers({ evaluations }, seed) {
  const teachers = new Random(seed, 'hidden').shuffle(unique(evaluations.map(({ teacher }) => teacher)));
  return teachers.slice(0, Math.round(0.3 * teachers.length));
}

/** Searches without these teachers' ratings, then scores them. The scores carry the true ratings. */
export function searchedWithout(teachers, dataset, programme = DEFAULT_PROGRAMME) {
  const hidden = new Set(teachers);
  const selection = searched(
    changed(dataset, ({ teacher }) => hidden.has(teacher) && { rating: null }),
    programme,
  );
  const evaluations = dataset.evaluations.filter(({ teacher }) => hidden.has(teacher));
  return { ...selection, scores: scoreDataset(selection.model, { ...dataset, evaluations }) };
}
