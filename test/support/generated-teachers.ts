import { fitStandingModel } from '../../shared/analysis/standing/fit.ts';
import { standingsOf } from '../../shared/analysis/standing/standings.ts';
import { Random } from '../../shared/numerics/random.ts';

/** Wide enough that no generated score is clipped. */
export const SCALE = { min: 0, max: 8 };

const USUAL = {
  seed: 1,
  teachers: 400,
  terms: 4,
  sections: 2,
  /** Standard deviations. */
  teacher: 0.37,
  teacherTerm: 0.12,
  section: 0.2,
  student: 1,
  department: 0.16,
  /** The cost of a doubled class. */
  sizeEffect: 0.14,
  responses: undefined,
  /** Added to a teacher's scores in a term. */
  shift: (_teacher, _term) => 0,
};

/** A generated history with known levels. Each teacher keeps to classes of one size, with 5 to 160 responses. */
export function generatedTeachers(options = {}) {
  const o = { ...USUAL, ...options };
  const random = new Random(o.seed, 'teachers');
  const departments = Array.from({ length: 10 }, () => o.department * random.normal());
  const people = Array.from({ length: o.teachers }, (_, i) => {
    const responses = o.responses ?? Math.round(5 * 2 ** (5 * random.uniform()));
    const expected = 4 + departments[i % 10] - o.sizeEffect * Math.log2(responses / 30);
    return { teacher: `T${i}`, department: `D${i % 10}`, responses, level: expected + o.teacher * random.normal() };
  });
  const history = Array.from({ length: o.terms }, (_, t) => ({
    term: `T${t + 1}`,
    sections: people.flatMap(({ level, ...person }, i) => {
      const thisTerm = level + o.teacherTerm * random.normal() + o.shift(i, t);
      return Array.from({ length: 1 + random.below(o.sections) }, () => ({
        ...person,
        enrolled: 2 * person.responses,
        score: thisTerm + o.section * random.normal() + (o.student * random.normal()) / Math.sqrt(person.responses),
      }));
    }),
  }));
  return { history, people: new Map(people.map((person) => [person.teacher, person])) };
}

/** The standings of the last term. */
export function lastStandings(history, { scale = SCALE, isOrderKnown = true } = {}) {
  return standingsOf(history, fitStandingModel(history, { scale, isOrderKnown }), scale);
}

export const shareOf = (items, test) => items.filter(test).length / items.length;

export const RESPONSE_BANDS = [
  [5, 9],
  [10, 29],
  [30, 999],
];
