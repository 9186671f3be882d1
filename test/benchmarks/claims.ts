/**
 * The papers' claims, measured as `lectern compare` does, each with its two verdicts.
 * usage: npm run bench -- claims [--splits 10] [--models a,b] [TASK...]
 */
import { parseArgs } from 'node:util';
import { DEFAULT_PROGRAMME } from '../../shared/domain/programme/programme.ts';
import { claimsFor, experimentOn, testClaims } from '../../shared/learning/claims/verdicts.ts';
import { splitsOf } from '../../shared/learning/compare/splits.ts';
import { changeText, valueText } from '../../shared/views/papers/cells.ts';
import { readTask } from '../support/tasks.ts';

const WIDTHS = [51, 18, 13, 13, 34, 13, 13, 34, 0];

const { values, positionals } = parseArgs({
  options: {
    splits: { type: 'string', default: '10' },
    models: { type: 'string', default: 'anfis,ts-fuzzy,fnn,ga-svm,hmipso-bp' },
  },
  allowPositionals: true,
});

for (const task of positionals.length ? positionals : ['chalmers', 'miami', 'synthetic', 'iris', 'diabetes']) {
  const splits = splitsOf(await readTask(task), DEFAULT_PROGRAMME, Number(values.splits));
  const experiment = experimentOn(splits, DEFAULT_PROGRAMME);
  const rows = claimsFor(splits.dataset, values.models.split(',')).map((planned) => {
    const start = process.cpuUsage();
    const [claim] = testClaims(experiment, [planned]);
    const findings = [claim.underPaper, claim.today].flatMap((finding) => [
      ...[finding.claimant, finding.rival].map(({ value }) => valueText(claim.measure, value)),
      `${changeText(claim, finding)}, ${finding.verdict}`,
    ]);
    const seconds = (process.cpuUsage(start).user / 1e6).toFixed(1);
    return [claim.statement, claim.measure, ...findings, seconds];
  });
  const headings = [task, 'measure', 'claimant', 'rival', 'under the paper', 'claimant', 'rival', 'today', 'CPU s'];
  for (const cells of [headings, ...rows]) console.log(cells.map((cell, j) => cell.padEnd(WIDTHS[j])).join(''));
}
