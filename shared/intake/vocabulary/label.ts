import { tidy } from '../../domain/common/names.ts';

const NO_LABEL = /^([-–—?]+|#?n\/a|null)$/i;

/** An id or a name, without the marks that keep a spreadsheet from taking it for a number. '' for N/A and the like. */
export function labelOf(cell: string): string {
  const label = tidy(cell).replace(/^="(.*)"$|^"(.*)"$|^'(\d+)$/, '$1$2$3');
  return NO_LABEL.test(label) || label === 'NaN' || label === 'nan' ? '' : label;
}
