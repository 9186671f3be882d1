import { describe, expect, it } from 'vitest';
import { PAPER_BANDS } from '../../shared/domain/programme/scoring.ts';
import { published, runReport } from '../support/pages.ts';
import { generatedDataset, INDICATORS, inWords, resultsOf, unrated } from '../support/results.ts';
import {
  accessibilityFaults,
  cutOnPaper,
  DESKTOP,
  MARKUP,
  PHONE,
  printed,
  sidewaysScroll,
  usingBrowser,
} from './open-page.ts';

const open = usingBrowser();

function adjust(evaluation, teacher) {
  if (teacher % 2) evaluation.attributes = [MARKUP.group];
  if (teacher % 2) evaluation.values[0] -= 0.3;
  if (teacher === 0) Object.assign(evaluation, { teacher: MARKUP.teacher, rating: 1.5 });
  if (teacher === 7) evaluation.teacher = 'Øst Łuk O’Test';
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
  { models: ['linear', 'anfis'], bands: PAPER_BANDS },
);
const REPORTS = {
  'numeric ratings': published(results).report(),
  'students’ own ratings': runReport(resultsOf(generatedDataset(), { models: ['linear'], ratedBy: 'students' })),
  'grade words': runReport(resultsOf(generatedDataset({ adjust: inWords }), { models: ['linear', 'knn'] })),
  'no ratings': runReport(
    resultsOf(generatedDataset({ teachers: 3, indicators: ['clarity', 'pace'], adjust: unrated })),
  ),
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

  it.each(['ost', 'LUK', "o'test", 'O’Test'])('finds a name with Ø, Ł and a curly apostrophe by %s', async (typed) => {
    const page = await open(html);
    await page.getByLabel('Search').fill(typed);
    expect((await rowsOf(page)).map(([teacher]) => teacher)).toEqual(Array(3).fill('Øst Łuk O’Test'));
  });

  it('brings the top of the table into view on Next, and keeps the focus on the last page', async () => {
    const page = await open(html, PHONE);
    await page.getByRole('combobox', { name: 'Term' }).selectOption('2026-Fall');
    await page.getByRole('button', { name: 'Next' }).click();
    expect((await page.locator('[data-scores] thead').boundingBox()).y).toBeCloseTo(0, -1);
    for (let presses = 0; presses < 5; presses++) await page.keyboard.press('Enter');
    expect(await statusOf(page)).toBe('Rows 101 to 120 of 120');
    expect(await page.evaluate(() => document.activeElement.textContent)).toBe('Next');
  });

  it('says on a phone that the table scrolls, and not where it fits', async () => {
    await (await open(html, PHONE)).getByText('Scroll sideways').waitFor({ timeout: 5000 });
    expect(await (await open(REPORTS['no ratings'])).getByText('Scroll sideways').isVisible()).toBe(false);
  });

  it('prints the filter and all its rows, with long ids, headings on every sheet and no column cut', async () => {
    const adjust = (evaluation) => {
      evaluation.teacher += '.with.a.long.address@a-long-faculty.example.edu';
      evaluation.section = 'INTRODUCTIONTOMOLECULARGENETICS-BIO230H1F';
    };
    const dataset = generatedDataset({ teachers: 240, terms: ['2025-Fall', '2026-Fall'], adjust });
    const page = await open(runReport(resultsOf(dataset, { models: ['linear'], bands: PAPER_BANDS })));
    await page.getByRole('combobox', { name: 'Department' }).selectOption('History');
    for (const format of ['A4', 'Letter']) {
      const sheets = await printed(page, format);
      const table = sheets
        .slice(sheets.findIndex((text) => text.includes('FilteredbyDepartment:History.')))
        .filter((text) => /T0\d{3}/.test(text));
      expect(table.length).toBeGreaterThan(2);
      for (const text of table) expect(text).toMatch(/TeacherSectionTerm.*Responses/);
      expect(table.join('').match(/T0\d{3}\./g)).toHaveLength(160);
    }
    expect(await cutOnPaper(page)).toBe(0);
  });

  it('says on every printed sheet that a held run was not published', async () => {
    const adjust = (evaluation, teacher) => Object.assign(evaluation, { rating: 3 + ((7 * teacher) % 11) / 11 });
    const page = await open(runReport(resultsOf(generatedDataset({ adjust }), { models: ['linear'] })));
    const sheets = await printed(page, 'Letter');
    expect(sheets.length).toBeGreaterThan(4);
    for (const text of sheets) expect(text).toContain('Heldforreview');
    expect(await cutOnPaper(page)).toBe(0);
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
    expect((await printed(page)).at(-1)).toContain('SHA-256');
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
