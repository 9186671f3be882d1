import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type CompareOptions, compareOnFile } from '../../shared/app/queries/compare.ts';
import type { TestedComparison } from '../../shared/learning/claims/verdicts.ts';
import {
  changeText,
  claimNotes,
  FAMILY_HEADINGS,
  familiesIntroduction,
  familyNotes,
  familyRows,
  measureName,
} from '../../shared/views/papers/cells.ts';
import { loadProgramme, makeFolder, readInput } from '../files.ts';
import { print, printJson, table } from '../print.ts';

interface Options extends Omit<CompareOptions, 'figures' | 'onProgress'> {
  config?: string;
  out?: string;
  json?: boolean;
}

function claimsText(comparison: TestedComparison): string[] {
  const rows = comparison.claims.map((claim) => [
    claim.statement,
    measureName(claim.measure, comparison),
    ...[claim.underPaper, claim.today].map((finding) => `${finding.verdict} (${changeText(claim, finding)})`),
  ]);
  if (rows.length === 0) return [];
  return [
    table(['claim', 'measure', "under the paper's conditions", "against today's practice"], rows),
    claimNotes(comparison).join('\n'),
  ];
}

function comparisonText(comparison: TestedComparison): string {
  const families = table(FAMILY_HEADINGS, familyRows(comparison));
  return [
    familiesIntroduction(comparison),
    families,
    familyNotes(comparison).join('\n'),
    ...claimsText(comparison),
  ].join('\n\n');
}

/** Writes each new activity to standard error. */
function progress(): (activity: string) => void {
  let last = '';
  return (activity) => {
    if (activity !== last) process.stderr.write(`${activity}…\n`);
    last = activity;
  };
}

export async function compare(file: string, options: Options): Promise<void> {
  const programme = await loadProgramme(options.config);
  const input = readInput(file);
  const { out, json } = options;
  // A folder that cannot be used is reported before the long work, not after it.
  if (out !== undefined) makeFolder(out);
  const { figures, ...comparison } = await compareOnFile(input, programme, {
    ...options,
    figures: out !== undefined,
    onProgress: progress(),
  });
  if (json) printJson(comparison);
  else print(comparisonText(comparison));
  if (out === undefined) return;
  const { renderComparison } = await import('../../shared/views/papers/page.ts');
  const path = join(out, 'compare.html');
  writeFileSync(path, renderComparison(input.name, comparison, figures));
  if (!json) print(`\nWrote ${path}.`);
}
