/** Times the reports and explanations on generated data, in CPU time. Name families to try only those. */
import { table } from '../../cli/print.ts';
import { explainTeacher } from '../../shared/analysis/feedback/explanation.ts';
import { FAMILIES } from '../../shared/learning/families/registry.ts';
import { runReport, teacherReports } from '../support/pages.ts';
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
  return [
    results.model.method,
    results.scores.length,
    shape.indicators,
    milliseconds(() => runReport(results)),
    milliseconds(() => explainTeacher(results, 'T0001', TERM, results.scores, new Map([['q1', 4.5]]))),
    shape.teachers,
    milliseconds(() => [...teacherReports(results, TERM, results.scores)]),
  ];
}

const named = process.argv.slice(2);
const families = named.length > 0 ? named : FAMILIES.filter(({ gradesOnly }) => !gradesOnly).map(({ name }) => name);
const rows = [
  ...families.map((family) => measure({ teachers: 1260, indicators: 29 }, [family])),
  measure({ teachers: 1260, indicators: 29 }, families),
  measure({ teachers: 5000, sections: 5, indicators: 8 }, families),
];
const headers = ['model', 'evaluations', 'indicators', 'run report ms', 'explain ms', 'teachers', 'their pages ms'];
console.log(table(headers, rows));
