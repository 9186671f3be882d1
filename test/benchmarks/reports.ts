/** Times the reports and explanations on generated data, in CPU time. Name families to try only those. */

import { table } from '../../cli/print.ts';
import { summarizeTerm } from '../../shared/analysis/feedback/term-summary.ts';
import { FAMILIES } from '../../shared/learning/families/registry.ts';
import { published, runReport } from '../support/pages.ts';
import { generatedDataset, resultsOf } from '../support/results.ts';

const TERM = '2026-Fall';

function milliseconds(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return Math.round((user + system) / 1000);
}

function measure(shape, models) {
  const indicators = Array.from({ length: shape.indicators }, (_, j) => `q${j + 1}`);
  const results = resultsOf(generatedDataset({ ...shape, indicators, terms: [TERM] }), { models });
  const office = published(results);
  return [
    results.model.method,
    results.scores.length,
    shape.indicators,
    milliseconds(() => runReport(results)),
    milliseconds(() => office.explain('T0001', { q1: 4.5 })),
    milliseconds(() => summarizeTerm(results, results.model, results.programme)),
    milliseconds(() => office.teachers.slice(0, 1000).forEach((teacher) => void office.page(teacher))),
  ];
}

const named = process.argv.slice(2);
const families = named.length > 0 ? named : FAMILIES.filter(({ gradesOnly }) => !gradesOnly).map(({ name }) => name);
const rows = [
  ...families.map((family) => measure({ teachers: 1260, indicators: 29 }, [family])),
  measure({ teachers: 1260, indicators: 29 }, families),
  measure({ teachers: 5000, sections: 5, indicators: 8 }, families),
];
const headers = [
  'model',
  'evaluations',
  'indicators',
  'run report ms',
  'explain ms',
  'term summary ms',
  '1,000 pages ms',
];
console.log(table(headers, rows));
