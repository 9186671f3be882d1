/** Toronto's 21 terms, and lme4's model of them fitted by lme4 and by Lectern. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { designOf } from '../../shared/analysis/standing/design.ts';
import { effectsAt, estimateVariances } from '../../shared/analysis/standing/reml.ts';
import { standingsOf } from '../../shared/analysis/standing/standings.ts';
import { inTimeOrder } from '../../shared/domain/term.ts';
import { referenceFile } from './reference.ts';

const TORONTO = referenceFile('data/toronto-21-terms.csv');

export function torontoHistory() {
  const { data } = Papa.parse(readFileSync(TORONTO, 'utf8'), { header: true, skipEmptyLines: true });
  const sections = data
    .map(({ teacher, term, department, ...row }) => {
      const [score, enrolled, responses] = [row.overall, row.enrolled, row.responses].map(Number.parseFloat);
      return { teacher, term, department, score, enrolled, responses };
    })
    .filter(({ score, enrolled, responses }) => score > 0 && enrolled > 0 && responses >= 5);
  const byTerm = Map.groupBy(sections, ({ term }) => term);
  return inTimeOrder(byTerm.keys(), {}).map((term) => ({ term, sections: byTerm.get(term) }));
}

export function lme4Fit() {
  const words = [join(import.meta.dirname, 'lme4.R'), TORONTO];
  return JSON.parse(execFileSync(referenceFile('peers/rscript'), words, { encoding: 'utf8' }));
}

/** No drift and no priors, a straight line in log size, and a section's variance in proportion to 1 + 5 / responses. */
export function sameModelFit(history) {
  const departments = [...new Set(history.flatMap(({ sections }) => sections.map(({ department }) => department)))];
  const observations = history.flatMap(({ sections }, time) =>
    sections.map(({ teacher, score, responses, enrolled, department }) => {
      const fixed = [1, Math.log2(enrolled)];
      return { teacher, time, score, responses, fixed, department: departments.indexOf(department), term: time };
    }),
  );
  const design = designOf(observations, { fixed: 2, departments: departments.length, terms: history.length });
  const variancesAt = (logs) => {
    const [teacher, teacherTerm, department, term] = logs.map(Math.exp);
    return { teacher, teacherTerm, department, term, drift: 0, persistence: 0, section: 1, response: 5 };
  };
  const structure = { start: [0, 0, 0, 0], variancesAt, penalty: () => 0, tolerance: 1e-4 };
  return { departments, ...effectsAt(design, variancesAt(estimateVariances(design, structure))) };
}

/** Each teacher's effect under that fit: their standing less what is expected, as of their last term. */
export function teacherEffects(history, { departments, variances, effects }) {
  const model = {
    variances,
    scale: { min: 0, max: 6 },
    size: { mean: 0, min: 0, max: 20 },
    degree: 1,
    teachers: 1000,
    coefficients: [effects[0], effects[1]],
    departments: departments.map((department, i) => ({ department, effect: effects[2 + i], variance: 0 })),
    terms: history.map(({ term }, t) => ({ term, effect: effects[2 + departments.length + t] })),
  };
  const rows = history.flatMap((_, t) => standingsOf(history.slice(0, t + 1), model, model.scale));
  return new Map(rows.map(({ teacher, standing, expected }) => [teacher, standing - expected]));
}
