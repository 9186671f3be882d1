/** Numbers and names as the reports show them. None of it depends on the machine's locale. */

import { UNDATED } from '../../domain/dataset.ts';

export const NONE = '–';

/** With a true minus sign, and none on a value that rounds to zero. */
export function fixed(value: number | null | undefined, digits: number): string {
  if (value === null || value === undefined || !Number.isFinite(value)) return NONE;
  const size = Math.abs(value).toFixed(digits);
  return value < 0 && Number(size) > 0 ? `−${size}` : size;
}

export function signed(value: number, digits: number): string {
  const text = fixed(value, digits);
  return Number(text) > 0 ? `+${text}` : text;
}

/** Without trailing zeros. */
export function plain(value: number | null, digits = 2): string {
  return fixed(value, digits).replace(/\.0*$|(\.\d*[1-9])0+$/, '$1');
}

/** Never rounds some to none, or most to all. */
export function percent(share: number): string {
  if (share > 0 && share < 0.005) return 'under 1%';
  return share >= 0.995 && share < 1 ? 'over 99%' : `${Math.round(100 * share)}%`;
}

/** As in "a, b and c". */
export function listed(items: readonly string[], shown = 4): string {
  const parts = items.length > shown + 1 ? [...items.slice(0, shown), `${items.length - shown} more`] : items;
  return parts.length > 1 ? `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}` : parts.join('');
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? '' : '.');
}

const METHODS = new Map([
  ['anfis', 'Adaptive neuro-fuzzy system'],
  ['nfis', 'Fuzzy system with fixed curves'],
  ['ts-fuzzy', 'Takagi–Sugeno fuzzy network'],
  ['fnn', 'Fuzzy neural network'],
  ['svm', 'Support vector machine'],
  ['ga-svm', 'Genetically tuned support vector machine'],
  ['bp', 'Neural network'],
  ['pso-bp', 'Neural network, swarm start'],
  ['ga-bp', 'Neural network, genetic start'],
  ['gwo-bp', 'Neural network, grey wolf start'],
  ['hmipso-bp', 'Neural network, mutating swarm start'],
  ['random-forest', 'Random forest'],
  ['boosting', 'Boosted trees'],
  ['decision-tree', 'Decision tree'],
  ['knn', 'Nearest neighbours'],
  ['discriminant', 'Discriminant analysis'],
  ['naive-bayes', 'Naive Bayes'],
  ['k-means', 'Clusters'],
  ['linear', 'Linear model'],
  ['blend', 'Blend of models'],
  ['average', 'The average rating'],
  ['mean', 'Weighted mean of the indicators'],
  ['observed', 'Students’ own rating'],
  ['fce', 'Fuzzy comprehensive evaluation'],
]);

export function methodName(method: string): string {
  return METHODS.get(method) ?? method;
}

/** As in "2026-Fall · History", leaving out the parts that are missing. */
export function joined(parts: readonly (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}

/** '' for the term of files for which nobody named one. */
export function termText(term: string): string {
  return term === UNDATED ? '' : term;
}

/** One term, two, or the first and the last. */
export function termsText(terms: readonly string[]): string {
  const named = terms.filter(termText);
  return named.length > 2 ? `${named[0]} to ${named.at(-1)}` : listed(named);
}

/** Some files number their departments, and a bare number would not be understood. */
export function departmentText(department: string): string {
  return /^\d+$/.test(department) ? `Department ${department}` : department;
}
