import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scoreDataset } from '../../../../shared/analysis/scoring/score-dataset.ts';
import { teacherReportFile } from '../../../../shared/views/teacher/teacher-file.ts';
import { teacherReports } from '../../../support/pages.ts';
import { generatedDataset, inWords, resultsOf, unrated } from '../../../support/results.ts';
import { LEFTOVERS, textOf } from './pages.ts';

const TERM = '2026-Fall';

/** T0001 and T0002 are a department of two, and T0003 has no score this term. */
function adjust(evaluation, teacher) {
  if (teacher < 2) evaluation.department = 'Classics';
  if (teacher === 2 && evaluation.term === TERM) evaluation.withheld = 'fewer than 5 responses';
  if (teacher === 3 && evaluation.term === TERM) evaluation.values = [3, 4.9, 4, 4, 4, 4];
}

const results = resultsOf(generatedDataset({ terms: ['2025-Fall', TERM], adjust }), { models: ['linear'] });
const pageOf = (teacher, from = results, term = TERM, history = from.scores) =>
  [...teacherReports(from, term, history, [teacher])][0].html;

describe('a teacher’s page', () => {
  it('gives the score, its interval, the strengths and the change that would help most', () => {
    const { score, low, high, grade } = results.scores.findLast(({ teacher }) => teacher === 'T0004');
    const text = textOf(pageOf('T0004'));
    expect(text).toContain(`${score.toFixed(2)} on a scale of 1 to 5 · grade ${grade}`);
    expect(text).toContain(`a rating of ${low.toFixed(2)} to ${high.toFixed(2)}`);
    expect(text).toContain('Strengths feedback: 4.90, against an average of');
    expect(text).toMatch(
      /What might help most clarity: you have 3\.00\. Reaching [34][.\d]* goes with a score about 0\.[56]/,
    );
    expect(text).toContain('associations in the data, not causes');
  });

  it('compares with the department’s rounded average', () => {
    const clarity = results.dataset.evaluations
      .filter(({ term, department, withheld }) => term === TERM && department === 'Biology' && !withheld)
      .map(({ values }) => values[0]);
    const average = (clarity.reduce((a, b) => a + b) / clarity.length).toFixed(1);
    expect(textOf(pageOf('T0004'))).toContain(`clarity 3.00 ${average} `);
  });

  it('names nobody else, and has no script', () => {
    const pages = [...teacherReports(results, TERM, results.scores)];
    expect(new Set(pages.map(({ file }) => file)).size).toBe(60);
    for (const { file, html } of pages) {
      expect(new Set(html.match(/T\d{4}/g))).toEqual(new Set([file.slice(0, 5)]));
      expect(html).not.toContain('<script');
    }
  });

  it('stays the same, byte for byte, whatever the results of the one colleague in a department of two', () => {
    const evaluations = results.dataset.evaluations.map((evaluation) =>
      evaluation.teacher === 'T0002' ? { ...evaluation, values: evaluation.values.map(() => 1) } : evaluation,
    );
    const dataset = { ...results.dataset, evaluations };
    const changed = { ...results, dataset, scores: scoreDataset(results.model, dataset) };
    for (const teacher of ['T0001', 'T0004']) expect(pageOf(teacher, changed)).toBe(pageOf(teacher));
    expect(textOf(pageOf('T0001'))).toContain('Your department is too small to show on its own.');
  });

  it('gives the reason for a withheld score, and none of the indicators behind it', () => {
    const text = textOf(pageOf('T0003'));
    expect(text).toContain('No score was given this term: fewer than 5 responses.');
    expect(text).not.toContain('clarity');
    expect(text).toContain('2025-Fall');
  });

  it('shows earlier terms but not later ones, and does not compare across a change of method', () => {
    expect(textOf(pageOf('T0004'))).toMatch(/Over time .*2025-Fall.*2026-Fall/);
    expect(pageOf('T0004', results, '2025-Fall')).not.toContain(TERM);
    const history = results.scores.map((score) => ({ ...score, method: 'fce' }));
    expect(textOf(pageOf('T0004', results, TERM, history))).toContain('The method has changed since 2025-Fall');
  });

  it('does not call a grade word certain when one section’s is not', () => {
    const words = resultsOf(generatedDataset({ sections: 3, adjust: inWords }), { models: ['linear'] });
    const doubtful = new Set(words.scores.filter(({ low, high }) => high - low >= 1).map(({ teacher }) => teacher));
    expect(doubtful.size).toBeGreaterThan(10);
    for (const { html } of teacherReports(words, TERM, [], [...doubtful])) {
      expect(textOf(html)).toContain('The grade is not certain');
    }
  });

  it.each([
    ['no ratings', { adjust: unrated }],
    ['grade words', { adjust: inWords, sections: 2 }],
    ['two teachers in all', { teachers: 2, adjust: unrated }],
    ['one indicator and no departments', { indicators: ['clarity'], departments: [''] }],
    ['blanks', { adjust: (evaluation, teacher) => evaluation.values.fill(null, teacher % 6, (teacher % 6) + 1) }],
  ])('reads properly with %s', (_, shape) => {
    const made = resultsOf(generatedDataset(shape), { models: ['linear'] });
    for (const { html } of teacherReports(made, TERM, made.scores)) {
      expect(textOf(html)).toContain('Your indicators');
      expect(html.slice(html.indexOf('<body>'))).not.toMatch(LEFTOVERS);
    }
  });
});

describe('a page’s file name', () => {
  it('is safe on any file system, whatever the id', async () => {
    const awkward = fc.constantFrom('../../x', 'CON', 'a:b*?', '.', '-rf', '教'.repeat(300), '\ud800', '');
    await fc.assert(
      fc.property(fc.oneof(awkward, fc.string({ unit: 'binary' })), (teacher) => {
        const file = teacherReportFile(teacher);
        expect(file).toMatch(/^[\p{L}\p{M}\p{N}][\p{L}\p{M}\p{N}-]*-[0-9a-f]{16}\.html$/u);
        expect(Buffer.byteLength(file.normalize('NFD'))).toBeLessThanOrEqual(255);
      }),
      { seed: 1 },
    );
  });

  it('differs for ids that a file system would confuse', () => {
    const ids = ['ab', 'AB', 'a/b', 'a-b', 'a b', '\u00e9', 'e\u0301', `${'x'.repeat(99)}1`, `${'x'.repeat(99)}2`];
    const files = ids.map((id) => teacherReportFile(id).normalize('NFD').toLowerCase());
    expect(new Set(files).size).toBe(ids.length);
  });
});
