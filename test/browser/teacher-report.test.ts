import { describe, expect, it } from 'vitest';
import { teacherReports } from '../support/pages.ts';
import { generatedDataset, resultsOf } from '../support/results.ts';
import { accessibilityFaults, DESKTOP, MARKUP, PHONE, printed, sidewaysScroll, usingBrowser } from './open-page.ts';

const open = usingBrowser();

const term = `2027 ${MARKUP.term}`;
const results = resultsOf(
  generatedDataset({
    sections: 3,
    terms: ['2023', '2024', '2025', '2026', term],
    indicators: [MARKUP.indicator, ...Array.from({ length: 28 }, (_, j) => `question_${j + 2}`)],
    departments: [MARKUP.department, 'History'],
    adjust(evaluation, teacher) {
      if (teacher === 0) evaluation.teacher = MARKUP.teacher;
      if (teacher === 1 && evaluation.term === term) evaluation.withheld = 'fewer than 5 responses';
    },
  }),
  { models: ['linear'] },
);
const [scored, withheld] = [...teacherReports(results, term, results.scores, [MARKUP.teacher, 'T0002'])];

describe('a teacher’s page', () => {
  it.each([DESKTOP, PHONE])('fits and passes axe at $width pixels, with a score or without', async (viewport) => {
    for (const { html } of [scored, withheld]) {
      const page = await open(html, viewport);
      expect(await accessibilityFaults(page)).toEqual([]);
      expect(await sidewaysScroll(page)).toBe(0);
    }
  });

  it('shows markup in names as text', async () => {
    const page = await open(scored.html);
    const text = await page.locator('body').innerText();
    for (const name of ['teacher', 'department', 'indicator', 'term']) expect(text).toContain(MARKUP[name]);
    expect(await page.locator('img, script, #taken').count()).toBe(0);
    expect(await page.title()).toBe(`Evaluation of ${MARKUP.teacher}`);
  });

  it('prints on one sheet with 29 indicators, three sections and five terms', async () => {
    expect((await printed(await open(scored.html))).sheets).toBe(1);
  });
});
