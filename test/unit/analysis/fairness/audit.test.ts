import { describe, expect, it } from 'vitest';
import { grouping } from '../../../../shared/analysis/fairness/attribute-groups.ts';
import { auditFairness, flaggedGaps } from '../../../../shared/analysis/fairness/audit.ts';
import { gapBetween } from '../../../../shared/analysis/fairness/gaps.ts';
import { findingsOf } from '../../../../shared/analysis/findings/findings.ts';
import { generatedDataset, resultsOf } from '../../../support/results.ts';

const seeds = (count) => Array.from({ length: count }, (_, k) => k + 1);

/** The flag on women after a real search, for each seed. `plant` changes their evaluations. */
function flags(count, plant) {
  const adjust = (evaluation) => evaluation.attributes[0] === 'women' && plant(evaluation);
  return seeds(count).map((seed) => {
    const dataset = generatedDataset({ teachers: 160, sections: 2, seed, adjust });
    const [{ groups }] = findingsOf(resultsOf(dataset, { models: ['linear'], seed })).audits;
    return groups.find(({ group }) => group === 'women').flag;
  });
}

const row = (teacher, group, score) => ({ evaluation: { teacher, attributes: [group] }, score });
const group = (name, teachers, score) => seeds(teachers).map((k) => row(`${name}${k}`, name, score + (k % 3) / 100));

describe('the audit', () => {
  it('flags a model that marks a group down through a biased indicator', () => {
    const marked = flags(20, ({ values }) => {
      values[0] -= 0.3;
    });
    expect(marked).toEqual(Array(20).fill('widens'));
  });

  it('flags ratings that are biased against a group', () => {
    const marked = flags(20, (evaluation) => {
      evaluation.rating -= 0.2;
    });
    expect(marked.every((flag) => flag === 'ratings' || flag === 'widens')).toBe(true);
    expect(marked.filter((flag) => flag === 'ratings').length).toBeGreaterThanOrEqual(18);
  });

  it('reports a gap that is in the indicators and the ratings alike, without blaming the model', () => {
    const marked = flags(10, (evaluation) => {
      evaluation.values = evaluation.values.map((value) => value - 0.3);
      evaluation.rating -= 0.3 * (0.6 + 0.35 + 0.2);
    });
    expect(marked).toEqual(Array(10).fill('scores'));
  });

  it('flags a group for which the model is less accurate', () => {
    const marked = flags(5, (evaluation) => {
      evaluation.rating += evaluation.section === 'S1' ? 0.2 : -0.2;
    });
    expect(marked).toEqual(Array(5).fill('accuracy'));
  });

  it('leaves an unbiased control unflagged, but for its stated rate of false alarms', () => {
    expect(flags(100, () => {}).filter(Boolean).length).toBeLessThanOrEqual(2);
  });

  it('flags a gap in the ratings where no model predicts them', () => {
    const rated = (name, rating) => group(name, 9, 4).map((own, k) => ({ ...own, rating: rating + k / 100 }));
    expect(flaggedGaps(auditFairness(['rank'], [...rated('a', 4), ...rated('b', 3)])[0])).toMatchObject([
      { group: 'b', against: 'a', flag: 'rated', gap: { gap: expect.closeTo(-1) } },
    ]);
  });

  it('suppresses a small group, which then counts towards no figure', () => {
    const large = [...group('a', 9, 4), ...group('b', 9, 3)];
    const [audit] = auditFairness(['rank'], [...large, ...group('c', 5, 1), row('x', '', 1)]);
    expect(audit).toEqual({ ...auditFairness(['rank'], large)[0], suppressed: 1 });
    expect(audit.groups.map(({ score }) => score.gap)).toEqual([expect.closeTo(1), expect.closeTo(-1)]);
  });

  it('counts a teacher once, however many sections they have', () => {
    const rows = [...group('a', 7, 4), ...group('b', 7, 4)];
    const busy = [...rows, ...Array(31).fill(rows[0]), ...Array(40).fill(row('c1', 'c', 2))];
    const [{ groups, suppressed }] = auditFairness(['rank'], busy);
    expect(suppressed).toBe(1);
    expect(groups[0].score.high).toBeCloseTo(auditFairness(['rank'], rows)[0].groups[0].score.high, 10);
  });
});

describe('a gap', () => {
  const [spread, alike] = [
    [1, 2, 4, 7, 8, 12],
    [3, 3, 4, 4, 4, 5, 5, 6, 4, 3],
  ];
  const interval = (low, high) => ({ low: expect.closeTo(low, 4), high: expect.closeTo(high, 4) });

  // scipy.stats.ttest_ind(a, b, equal_var=...).confidence_interval(0.95)
  it('has Welch’s interval where the smaller group varies more', () => {
    expect(gapBetween(spread, alike, 0.05)).toMatchObject(interval(-2.758056, 5.891389));
  });

  it('has Student’s interval where the smaller group is all alike', () => {
    expect(gapBetween([5, 5, 5, 5, 5, 5], alike, 0.05)).toMatchObject(interval(0.016921, 1.783079));
  });
});

describe('groups', () => {
  it('are thirds of a quantity such as age', () => {
    const ages = seeds(30).map((k) => String(29 + k));
    expect(['30', '39', '40', '59', ''].map(grouping(ages))).toEqual([
      'up to 39',
      'up to 39',
      'over 39, up to 49',
      'over 49',
      '',
    ]);
  });

  it('are the codes themselves where there are few, whatever their case', () => {
    expect(['1', '2', 'female'].map(grouping(['1', '2', 'Female', 'female']))).toEqual(['1', '2', 'Female']);
  });
});
