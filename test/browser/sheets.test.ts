import { describe, expect, it } from 'vitest';
import { PAPER_BANDS } from '../../shared/domain/programme/scoring.ts';
import { published } from '../support/pages.ts';
import { generatedDataset, resultsOf } from '../support/results.ts';
import {
  accessibilityFaults,
  cutOnPaper,
  DESKTOP,
  MARKUP,
  PHONE,
  printed,
  sidewaysScroll,
  squeezed,
  usingBrowser,
} from './open-page.ts';

const open = usingBrowser();

const term = `2027 ${MARKUP.term}`;
const questions = (count) =>
  Array.from({ length: count }, (_, j) => `The teacher did what question ${j + 2} asks about`);
const office = published(
  resultsOf(
    generatedDataset({
      sections: 3,
      terms: [...Array.from({ length: 9 }, (_, k) => `${2018 + k}-Winter`), term],
      indicators: [MARKUP.indicator, ...questions(8)],
      departments: [MARKUP.department, 'History'],
      adjust(evaluation, teacher) {
        evaluation.section = `INTRODUCTIONTOMOLECULARGENETICS-BIO230H1F-LEC010${evaluation.section}`;
        if (teacher === 0)
          Object.assign(evaluation, {
            teacher: MARKUP.teacher,
            counts: evaluation.values.map(() => [1, 104, 3, 20, 5, 1200]),
          });
        if (teacher === 2 && evaluation.term === term) evaluation.withheld = `excluded: ${MARKUP.group}`;
      },
    }),
    { models: ['linear'], bands: PAPER_BANDS },
  ),
);
office.sections[0].reply = { text: `${MARKUP.group}\n${'x'.repeat(200)}`, at: '2027-06-01T10:00:00Z' };
const comments = [{ section: office.sections[0].section, question: 'Anything else?', text: MARKUP.group }];

const SHEETS = {
  'a teacher’s page': office.page(MARKUP.teacher, { comments }),
  'a page with averages only': office.page('T0002'),
  'a page without a score': office.page('T0003'),
  'a dossier': office.dossier(MARKUP.teacher),
  'a pack': office.pack(MARKUP.department),
};

describe.each(Object.keys(SHEETS))('%s', (kind) => {
  it.each([DESKTOP, PHONE])('fits and passes axe at $width pixels', async (viewport) => {
    const page = await open(SHEETS[kind], viewport);
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await sidewaysScroll(page)).toBe(0);
  });

  it('prints on A4 and Letter, with no column cut', async () => {
    const page = await open(SHEETS[kind]);
    const ending = squeezed(await page.locator('.sheet > :last-child').innerText()).slice(-12);
    for (const format of ['A4', 'Letter']) expect((await printed(page, format)).at(-1)).toContain(ending);
    expect(await cutOnPaper(page)).toBe(0);
  });
});

it.each(['a teacher’s page', 'a dossier', 'a pack'])('%s shows markup in names as text', async (kind) => {
  const page = await open(SHEETS[kind]);
  const text = await page.locator('body').innerText();
  for (const name of Object.values(MARKUP)) expect(text).toContain(name);
  expect(await page.locator('img, script, #taken, [onload]').count()).toBe(0);
});

it('has no table to scroll on a teacher’s page on a phone', async () => {
  const page = await open(SHEETS['a teacher’s page'], PHONE);
  const edges = await page
    .locator('td:visible')
    .evaluateAll((cells) => cells.map((cell) => cell.getBoundingClientRect().right));
  expect(Math.max(...edges)).toBeLessThanOrEqual(PHONE.width - 15);
});

it('never prints a page’s footer alone on a Letter sheet', async () => {
  const counts = new Set();
  for (let count = 6; count <= 13; count++) {
    const dataset = generatedDataset({
      sections: 3,
      terms: ['2022', '2023', '2024', '2025', '2026'],
      indicators: questions(count),
    });
    const sheets = await printed(
      await open(published(resultsOf(dataset, { models: ['linear'] })).page('T0001')),
      'Letter',
    );
    counts.add(sheets.length);
    expect(sheets.at(-1)).toMatch(/2026.*Ascoreis/);
  }
  expect([...counts].sort()).toEqual([1, 2]);
});
