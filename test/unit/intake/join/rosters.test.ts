import { describe, expect, it } from 'vitest';
import { rosterInForce } from '../../../../shared/intake/join/rosters.ts';
import { TERM } from '../support.ts';
import { join } from './support.ts';

/** Each person is "id", or "id:department that they chair". */
const roster = (name, term, ...people) => ({
  name,
  dataset: {
    attributes: [],
    reading: { kind: 'roster', term },
    people: people.map((text) => {
      const [teacher, ...chairs] = text.split(':');
      return { teacher, name, email: '', department: '', chairs, attributes: [] };
    }),
  },
});
const inForce = (rosters, term) =>
  rosterInForce(rosters, {}, term).people.map(({ teacher, name, chairs }) => [teacher, name, ...chairs].join(' '));

describe('the roster in force', () => {
  it('holds from its term on, whenever it was sent', () => {
    const rosters = [roster('new', '2026-Fall', 'T1', 'T2'), roster('old', '2025-Fall', 'T1', 'T2', 'T3')];
    expect(inForce(rosters, '2025-Spring')).toEqual([]);
    expect(inForce(rosters, '2026-Spring')).toEqual(['T1 old', 'T2 old', 'T3 old']);
    expect(inForce(rosters, 'Fall 2026')).toEqual(['T1 new', 'T2 new']);
    expect(inForce(rosters, undefined)).toEqual(['T1 new', 'T2 new']);
  });

  it('holds for all terms if it is undated', () => {
    const rosters = [roster('dated', '2026-Fall', 'T1'), roster('any', 'undated', 'T1')];
    expect([inForce(rosters, '2020-Fall'), inForce(rosters, '2027-Fall')]).toEqual([['T1 any'], ['T1 any']]);
  });

  it("keeps another department's, and takes a new chair's word over the old one's", () => {
    const rosters = [
      roster('law', TERM, 'T1:Law', 'T2', 'T3'),
      roster('arts', TERM, 'T4:Arts'),
      roster('fix', TERM, 'T2:law'),
    ];
    expect(inForce(rosters, TERM)).toEqual(['T1 law', 'T2 fix law', 'T3 law', 'T4 arts Arts']);
    expect(rosters[0].dataset.people[0].chairs).toEqual(['Law']);
  });
});

it('a roster fills only the departments that the survey leaves blank, and reports both sides', async () => {
  const { dataset, unmatched } = await join({
    roster: 'teacher,email,department\nT1,one@example.edu,Law\nt2,two@example.edu,Law\nT9,nine@example.edu,Law\n',
    survey: 'teacher,department,clarity\nT1,Arts,4.5\nT2,,3.5\nT33,,2.5\n',
  });
  expect(dataset.evaluations.map(({ department }) => department)).toEqual(['Arts', 'Law', '']);
  expect(unmatched.map(({ notIn, who }) => [notIn[0], who[0].teacher])).toEqual([
    ['roster', 'T33'],
    ['survey', 'T9'],
  ]);
  expect(JSON.stringify(dataset)).not.toContain('@');
});
