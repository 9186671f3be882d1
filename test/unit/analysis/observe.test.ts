import { expect, it } from 'vitest';
import { whomToObserve } from '../../../shared/analysis/observe/observe.ts';
import { Random } from '../../../shared/numerics/random.ts';

const evaluation = (teacher, values, more = {}) => ({
  teacher,
  term: 'T1',
  department: '',
  values,
  rating: null,
  ...more,
});
const dataset = (evaluations) => ({ indicators: [{ name: 'q1' }, { name: 'q2', label: 'Pace' }], evaluations });
const random = new Random(1);
/** Rated teachers who differ only in the first indicator. */
const rated = Array.from({ length: 30 }, (_, i) => evaluation(`R${i}`, [3 + random.normal(), 3], { rating: 3 }));

it('picks first the teacher who differs where no rated teacher does, and says how', () => {
  const unrated = [evaluation('A', [5, 3]), evaluation('B', [3, 1]), evaluation('C', [3, 3])];
  const picks = whomToObserve(dataset([...rated, ...unrated]), null, 5);
  expect(picks.map(({ teacher }) => teacher)).toEqual(['B', 'A', 'C']);
  expect(picks[0]).toMatchObject({ priority: 1, reason: 'Few rated teachers have a low value of "Pace".' });
});

it("counts earlier terms' ratings, under the indicators' names", () => {
  const earlier = { indicators: [{ name: 'q2' }, { name: 'q1' }], evaluations: rated };
  const unrated = [evaluation('A', [5, 3]), evaluation('B', [3, 5]), evaluation('C', [1, 3]), evaluation('D', [3, 1])];
  expect(['A', 'C']).toContain(whomToObserve(dataset(unrated), earlier, 1)[0].teacher);
});

it('leaves out the rated and the withheld, and gives each department its share', () => {
  const of = (department, spread) =>
    Array.from({ length: 20 }, (_, i) =>
      evaluation(`${department}${i}`, [3, 3 + spread * random.normal()], { department }),
    );
  const others = [evaluation('r0', [0, 9]), evaluation('W', [0, 9], { withheld: 'too few responses' })];
  const picks = whomToObserve(dataset([...rated, ...others, ...of('Wide', 2), ...of('Narrow', 0.1)]), null, 6);
  expect(picks.map(({ department }) => department).sort()).toEqual([
    ...Array(3).fill('Narrow'),
    ...Array(3).fill('Wide'),
  ]);
  expect(whomToObserve(dataset(rated), null, 6)).toEqual([]);
});
