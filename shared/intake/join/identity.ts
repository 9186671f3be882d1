/** When two rows are about the same class. */
import { nameKey } from '../../domain/common/names.ts';
import type { Evaluation } from '../../domain/dataset.ts';

export type Identity = Pick<Evaluation, 'term' | 'teacher' | 'section'>;

export function evaluationKey({ term, teacher, section }: Identity): string {
  return `${term}\n${teacher}\n${section}`;
}

/** Equal for sections that differ only in case, spacing and the leading zeros that spreadsheets drop. */
export function looseSectionKey(section: string): string {
  return nameKey(section).replace(/(?<!\d)0+(?=\d)/g, '');
}
