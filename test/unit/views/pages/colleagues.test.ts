/** Marked values are planted for one teacher, and looked for wherever anyone else may read. */
import { describe, expect, it } from 'vitest';
import { scoreDataset } from '../../../../shared/analysis/scoring/score-dataset.ts';
import { published, textOf } from '../../../support/pages.ts';
import { generatedDataset, INDICATORS, resultsOf, unrated } from '../../../support/results.ts';

const METHODS = {
  observed: { ratedBy: 'students' },
  linear: {},
  mean: {},
  fce: { method: 'fce' },
};
/** T0001 and T0002 are all of Classics. T0004 and T0007 are two of Biology's nineteen. */
const PAIRS = { Classics: ['T0001', 'T0002'], Biology: ['T0004', 'T0007'] };
const MARKS = { values: [1.37, 1.43, 1.57, 1.63, 1.79, 1.83], patents: 4747, rating: 1.91, section: 'MARKED' };

/** Only the reader and the marked colleague have any patents. */
function datasetWith(method, [reader, colleague], { values, patents, rating, section } = MARKS) {
  const dataset = generatedDataset({
    terms: ['2025', '2026'],
    indicators: [...INDICATORS, 'patents'],
    adjust(evaluation, teacher) {
      if (teacher < 2) evaluation.department = 'Classics';
      evaluation.values[6] = evaluation.teacher === reader ? 3 : 0;
      if (evaluation.teacher === colleague)
        Object.assign(evaluation, { values: [...values, patents], rating, section });
      if (method === 'mean') unrated(evaluation);
    },
  });
  dataset.indicators[6].scale = null;
  return dataset;
}

const settingsFor = (method) => ({
  models: ['linear'],
  questions: [{ id: 'patents', aliases: [], direction: 'higher' }],
  ...METHODS[method],
});

describe.each(Object.keys(METHODS))('under %s', (method) => {
  it.each(Object.keys(PAIRS))(
    'nothing of a colleague in %s is on another’s page or dossier, or another department’s pack',
    (department) => {
      const [, colleague] = PAIRS[department];
      const office = published(resultsOf(datasetWith(method, PAIRS[department]), settingsFor(method)));
      const own = office.sections.find(({ teacher }) => teacher === colleague);
      expect(own.method).toBe(method);
      const marks = [colleague, MARKS.section, ...MARKS.values, MARKS.patents].map(String);
      const found = (html, wanted = marks) =>
        wanted.filter((mark) => new RegExp(`(?<![.\\d])${mark.replace('.', '\\.')}(?!\\d)`).test(textOf(html)));
      expect(found(office.page(colleague))).toEqual(marks);

      const others = office.teachers.filter((teacher) => teacher !== colleague);
      const all = [...marks, String(MARKS.rating)];
      for (const teacher of others) {
        for (const html of [office.page(teacher), office.dossier(teacher)]) {
          expect(found(html, all)).toEqual([]);
          expect(new Set(html.match(/T\d{4}/g))).toEqual(new Set([teacher]));
        }
      }
      for (const other of ['Classics', 'Biology', 'History'].filter((name) => name !== department)) {
        const members = office.sections.filter((section) => section.department === other).map(({ teacher }) => teacher);
        expect(found(office.pack(other), all)).toEqual([]);
        expect(new Set(office.pack(other).match(/T\d{4}/g))).toEqual(new Set(members));
      }
    },
  );

  it('a count that only two teachers have gives neither an average nor advice', () => {
    const office = published(resultsOf(datasetWith(method, PAIRS.Biology), settingsFor(method)));
    for (const teacher of office.teachers) {
      const { questions, comparisons, advice } = office.data(teacher);
      expect(comparisons[0].averages[questions.findIndex(({ name }) => name === 'patents')]).toBeNull();
      expect(JSON.stringify(advice)).not.toContain('patents');
    }
  });

  it('no average or advice on any page moves with the one colleague in a department of two', () => {
    const results = resultsOf(datasetWith(method, PAIRS.Classics), settingsFor(method));
    const dataset = datasetWith(method, PAIRS.Classics, {
      ...MARKS,
      values: MARKS.values.map((value) => value + 0.05),
      patents: 4800,
      rating: 2.2,
    });
    const [before, after] = [results, { ...results, dataset, scores: scoreDataset(results.model, dataset) }].map(
      (run) => published(run),
    );
    const seen = (office, teacher) => ['comparisons', 'advice'].map((part) => office.data(teacher)[part]);
    for (const teacher of ['T0001', 'T0004']) expect(seen(after, teacher)).toEqual(seen(before, teacher));
    expect(textOf(before.page('T0001'))).toContain('The department is too small to show on its own.');
  });
});

it('compares nobody where five teachers are all there are', () => {
  const office = published(resultsOf(generatedDataset({ teachers: 5, departments: ['Classics'], adjust: unrated })));
  for (const html of [office.page('T0001'), office.dossier('T0001'), office.pack('Classics')]) {
    expect(textOf(html)).not.toMatch(
      /Expected in similar classes \d|against an average|Rest of the institution|\(\d\.\d\)/,
    );
  }
  expect(textOf(office.page('T0001'))).toContain('No averages are shown');
});

it('shows a chair nothing of the rest of the institution while that is five teachers', () => {
  const adjust = (evaluation, teacher) =>
    Object.assign(evaluation, { rating: null, department: teacher < 5 ? 'Classics' : 'Biology' });
  const text = textOf(published(resultsOf(generatedDataset({ terms: ['2025', '2026'], adjust }))).pack('Biology'));
  expect(text).toMatch(/Question Department 1 to 5 clarity \d\.\d feedback/);
  expect(text).toMatch(/2026 55 [,\d]+ \(\d+%\) \d\.\d – /);
  expect(text).not.toContain('Rest of the institution:');
});
