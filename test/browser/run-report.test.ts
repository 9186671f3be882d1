import { describe, expect, it } from 'vitest';
import { runReport } from '../support/pages.ts';
import { generatedDataset, INDICATORS, inWords, resultsOf, unrated } from '../support/results.ts';
import { accessibilityFaults, DESKTOP, MARKUP, PHONE, printed, sidewaysScroll, usingBrowser } from './open-page.ts';

const open = usingBrowser();

function adjust(evaluation, teacher) {
  if (teacher % 2) evaluation.attributes = [MARKUP.group];
  if (teacher % 2) evaluation.values[0] -= 0.3;
  if (teacher === 0) Object.assign(evaluation, { teacher: MARKUP.teacher, rating: 1.5 });
  if (teacher === 1) evaluation.withheld = 'fewer than 5 responses';
}

const results = resultsOf(
  generatedDataset({
    teachers: 120,
    terms: ['2025-Fall', '2026-Fall', `2027 ${MARKUP.term}`],
    indicators: INDICATORS.with(0, MARKUP.indicator),
    departments: ['Biology', 'Études françaises', MARKUP.department],
    adjust,
  }),
  { models: ['linear', 'anfis'] },
);
const REPORTS = {
  'numeric ratings': runReport(results),
  'grade words': runReport(resultsOf(generatedDataset({ adjust: inWords }), { models: ['linear', 'knn'] })),
  'no ratings': runReport(resultsOf(generatedDataset({ teachers: 3, indicators: ['clarity'], adjust: unrated }))),
};
const html = REPORTS['numeric ratings'];

const rowsOf = (page) =>
  page
    .locator('[data-scores] tbody tr')
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
const statusOf = (page) => page.getByRole('status').textContent();

describe.each(Object.keys(REPORTS))('the run report with %s', (kind) => {
  it.each([DESKTOP, PHONE])('draws every chart, fits and passes axe at $width pixels', async (viewport) => {
    const page = await open(REPORTS[kind], viewport);
    const marks = await page
      .locator('[data-chart]')
      .evaluateAll((charts) => charts.map((chart) => chart.querySelectorAll('svg :is(rect, circle, path)').length));
    expect(marks.length).toBeGreaterThan(2);
    expect(marks).not.toContain(0);
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await sidewaysScroll(page)).toBe(0);
  });
});

describe('the run report', () => {
  it('shows markup in names as text, in prose, tables and charts', async () => {
    const page = await open(html);
    const text = await page.locator('main').innerText();
    for (const name of Object.values(MARKUP)) expect(text).toContain(name);
    expect(await page.locator('[data-chart="bars"]').first().textContent()).toContain(MARKUP.indicator);
    expect(await page.locator('img, #taken, [onload]').count()).toBe(0);
    expect(await page.title()).toBe(`Evaluation report, 2025-Fall to 2027 ${MARKUP.term}`);
  });

  it('keeps long chart labels, in any script, on a phone’s screen', async () => {
    const indicators = [
      '教师讲课内容充实且重点突出并能联系实际启发学生思考',
      'W'.repeat(90),
      'The teacher explains clearly '.repeat(5),
    ];
    const page = await open(runReport(resultsOf(generatedDataset({ indicators, adjust: unrated }))), PHONE);
    const edges = await page
      .locator('svg text')
      .evaluateAll((labels) => labels.map((label) => label.getBoundingClientRect().left));
    expect(Math.min(...edges)).toBeGreaterThan(8);
    expect(await sidewaysScroll(page)).toBe(0);
  });

  it('has a target for every link', async () => {
    const page = await open(html);
    const targets = await page.locator('a').evaluateAll((links) => links.map(({ hash }) => hash));
    expect(targets.length).toBeGreaterThan(12);
    for (const target of targets) expect(await page.locator(target).count(), target).toBe(1);
  });

  it('searches without regard to case or accents, and filters', async () => {
    const page = await open(html);
    await page.getByLabel('Search').fill('ETUDES t0005');
    expect((await rowsOf(page)).map(([teacher]) => teacher)).toEqual(['T0005', 'T0005', 'T0005']);
    await page.getByRole('combobox', { name: 'Term' }).selectOption('2026-Fall');
    expect(await statusOf(page)).toBe('Rows 1 to 1 of 1');
    await page.getByLabel('Search').fill('nobody');
    expect(await statusOf(page)).toBe('No evaluation matches');
  });

  it('sorts by score either way with the withheld last, and pages', async () => {
    const page = await open(html);
    const ascending = results.scores.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
    const shown = async () => (await rowsOf(page)).map((row) => Number(row[3]));
    await page.getByRole('button', { name: 'Score', exact: true }).click();
    expect(await shown()).toEqual(ascending.slice(0, 25));
    await page.getByRole('button', { name: 'Score', exact: true }).click();
    await page.getByRole('button', { name: 'Next' }).click();
    expect(await shown()).toEqual(ascending.toReversed().slice(25, 50));
  });

  it('prints to its last section, and then folds up again', async () => {
    const page = await open(html, PHONE);
    expect((await printed(page)).headings).toContain('Model card');
    expect(await page.locator('details[open]').count()).toBe(0);
    expect(await sidewaysScroll(page)).toBe(0);
  });

  it('keeps the document small with 25,000 evaluations, and finds any of them', async () => {
    const dataset = generatedDataset({ teachers: 5000, sections: 5 });
    const large = runReport(resultsOf(dataset, { models: ['linear'] }));
    expect(large.length).toBeLessThan(3e6);
    const page = await open(large);
    expect(await statusOf(page)).toBe('Rows 1 to 25 of 25,000');
    expect(await page.locator('*').count()).toBeLessThan(6000);
    await page.getByLabel('Search').fill('T5000 S5');
    expect(await statusOf(page)).toBe('Rows 1 to 1 of 1');
  });
});
