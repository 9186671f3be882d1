import { describe, expect, it } from 'vitest';
import { generatedTeachers, lastStandings, RESPONSE_BANDS, shareOf } from '../../../support/generated-teachers.ts';

/** The last term's standings of several generated universities, each with the truth about its teacher. */
function pooled(options, seeds = 6) {
  return Array.from({ length: seeds }, (_, seed) => {
    const { history, people } = generatedTeachers({ ...options, seed });
    return lastStandings(history).map((row) => ({ ...row, truth: people.get(row.teacher) }));
  }).flat();
}

const inBand = (rows, [least, most]) => rows.filter(({ truth }) => truth.responses >= least && truth.responses <= most);

describe.each([
  { terms: 1, sections: 3 },
  { terms: 2, sections: 1 },
  { terms: 6, sections: 2 },
])('with $terms terms of up to $sections sections', (shape) => {
  it('holds the true level in 86 to 94% of intervals, at every class size', () => {
    const rows = pooled(shape);
    for (const band of RESPONSE_BANDS) {
      const held = shareOf(inBand(rows, band), ({ low, high, truth }) => low <= truth.level && truth.level <= high);
      expect(held).toBeGreaterThanOrEqual(0.86);
      expect(held).toBeLessThanOrEqual(0.94);
    }
  });
});

it.each([
  { terms: 1, sections: 1 },
  { terms: 1, sections: 3 },
  { terms: 5, sections: 2 },
])('sets at most one in ten apart where only class size differs, in $terms terms of $sections sections', (shape) => {
  const rows = pooled({ ...shape, teacher: 0, sizeEffect: 0.25 });
  for (const band of RESPONSE_BANDS) {
    expect(shareOf(inBand(rows, band), ({ comparison }) => comparison !== 'in line')).toBeLessThanOrEqual(0.1);
  }
});

describe.each([
  ['two draws from the same class', { terms: 2, sections: 1, teacherTerm: 0, section: 0 }],
  ['a second term', { terms: 2 }],
  ['a sixth term', { terms: 6 }],
])('in %s', (_, shape) => {
  it('claims a change for at most one teacher in ten when there is none', () => {
    const rows = pooled(shape);
    for (const band of RESPONSE_BANDS) {
      expect(shareOf(inBand(rows, band), ({ change }) => change !== 'steady')).toBeLessThanOrEqual(0.1);
    }
  });
});

// With a single earlier section and a survey's usual noise it is found less often: docs/standing.md has the figure.
it.each([{ terms: 2, teacherTerm: 0, section: 0 }, { terms: 3 }, { terms: 6 }])(
  'finds a fall of one point with 30 responses four times in five, in term $terms',
  (shape) => {
    const falls = (teacher) => teacher % 40 === 0;
    const shift = (teacher, term) => (falls(teacher) && term === shape.terms - 1 ? -1 : 0);
    const rows = pooled({ ...shape, sections: 1, responses: 30, shift }, 30);
    const fallen = rows.filter(({ teacher }) => falls(Number(teacher.slice(1))));
    expect(shareOf(fallen, ({ change }) => change === 'lower')).toBeGreaterThanOrEqual(0.8);
  },
);
