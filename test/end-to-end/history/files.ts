import { runReceipts } from '../../../shared/app/queries/summary.ts';
import { office } from '../../support/decisions.ts';
import { termRows } from '../../support/term-file.ts';

export const GOOD = termRows({ teachers: 40 });
export const LATE = termRows({ teachers: 5, first: 41, seed: 2 });
export const WRONG = termRows({ teachers: 5, first: 100, seed: 3 });
export const CHEMISTRY = termRows({ teachers: 40, first: 200, seed: 4 });
export const NOISE = termRows({ teachers: 40, first: 300, seed: 5, signal: 0 });
export const UNRATED = termRows({ teachers: 40, seed: 6, rated: false });

export const ids = (...files) => files.flat().map(({ teacher }) => teacher);
export const withCell = (rows, i, change) => rows.with(i, { ...rows[i], ...change });
export const receiptOf = async (lectern, summary) => (await runReceipts(lectern.store.artifacts, summary))[0].text;

/** The scores of a fresh programme that was sent only these terms. */
export async function cleanScores(terms, only = {}) {
  const clean = await office();
  for (const [term, rows] of Object.entries(terms)) await clean.send(term, rows);
  return clean.scores(only);
}
