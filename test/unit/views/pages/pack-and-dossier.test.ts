import { describe, expect, it } from 'vitest';
import { mean, sum } from '../../../../shared/numerics/stats.ts';
import { published, textOf } from '../../../support/pages.ts';
import { generatedDataset, resultsOf } from '../../../support/results.ts';

const TERMS = ['2024-Fall', '2025-Fall', '2026-Fall'];

const dataset = generatedDataset({
  terms: TERMS,
  sections: 2,
  adjust(evaluation, teacher) {
    const { term, section } = evaluation;
    evaluation.course = section === 'S1' ? 'Genetics' : 'Ecology';
    if (evaluation.department === 'Biology') evaluation.values[1] -= 0.6;
    if (teacher === 0 && term === '2026-Fall' && section === 'S2') evaluation.withheld = 'excluded: sick leave';
    if (term === '2024-Fall') evaluation.values[5] = null;
  },
});
const office = published(resultsOf(dataset, { models: ['linear'], ratedBy: 'students' }));
office.sections[0].reply = { text: 'The room had no projector.', at: '2027-02-01T10:00:00Z' };

describe('a department’s pack', () => {
  const text = textOf(office.pack('Biology'));
  const now = dataset.evaluations.filter(({ term }) => term === '2026-Fall');
  const isOwn = ({ department }) => department === 'Biology';

  it('lists its teachers alphabetically, each with the standing and its interval', () => {
    const own = office.standings.filter(isOwn);
    expect(text.match(/T\d{4}/g)).toEqual(own.map(({ teacher }) => teacher));
    for (const { standing, low, high, expected, comparison } of own) {
      expect(text).toContain(
        `${standing.toFixed(2)} ${low.toFixed(2)} to ${high.toFixed(2)} ${expected.toFixed(2)} ${comparison}`,
      );
    }
  });

  it('sets its questions and its response rate against the rest of the institution', () => {
    const [inside, outside] = [now.filter(isOwn), now.filter((row) => !isOwn(row))];
    const [, own, others] = /feedback ([.\d]+) ([.\d]+)/.exec(text).map(Number);
    expect([own, others]).toEqual(
      [inside, outside].map((rows) => expect.closeTo(mean(rows.map(({ values }) => values[1])), 0.8)),
    );
    const rate = (rows) => Math.round((100 * sum(rows.map(({ responses }) => responses))) / (45 * rows.length));
    expect(text).toContain(`Response rate ${rate(inside)}% Rest of the institution: ${rate(outside)}%`);
  });

  it('has a trend that marks the changed questionnaire, unless the terms have no known order', () => {
    expect(text).toMatch(/Over time .*2024-Fall 20 .*2025-Fall 20 .*“availability” added.*2026-Fall 20 /);
    expect(textOf(office.pack('Biology', { ordered: false }))).not.toContain('2025-Fall');
  });

  it('has a reply and the fact of an exclusion, but not its reason', () => {
    expect(text).toMatch(/T0001 .*The room had no projector\. S2 Excluded by the office\. T0004/);
    expect(text).not.toContain('sick leave');
  });
});

describe('a dossier', () => {
  const text = textOf(office.dossier('T0001'));
  const own = dataset.evaluations.filter(({ teacher }) => teacher === 'T0001');

  it('opens with the latest standing, what it holds and how to read it', () => {
    expect(text).toContain(`Standing in 2026-Fall ${office.standings[0].standing.toFixed(2)}`);
    expect(text).toMatch(
      /5 scored sections in 3 terms .*1 more section excluded .*replied on 1 section .*How to read this/,
    );
  });

  it('has each course term by term, with the exclusion’s reason and the reply', () => {
    const ratings = own
      .filter(({ course }) => course === 'Genetics')
      .map(({ term, rating }) => `${term} · S1 .*? ${rating.toFixed(2)} `);
    expect(text).toMatch(
      new RegExp(`Ecology .*Excluded by the office: sick leave\\. Genetics .*${ratings.join('.*')}.*no projector`),
    );
  });

  it('has each question over time, with a dash where it was not asked', () => {
    const last = own.find(({ term }) => term === '2026-Fall').values[5].toFixed(2);
    expect(text).toMatch(new RegExp(`availability – [.\\d]+ \\([.\\d]+\\) ${last} \\([.\\d]+\\)`));
  });

  it('draws no line through terms whose order is unknown', () => {
    expect(office.dossier('T0001')).toContain('class="link"');
    expect(office.dossier('T0001', { ordered: false })).not.toContain('class="link"');
  });
});
