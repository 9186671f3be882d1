import { Random } from '../../shared/numerics/random.ts';

export const teacherId = (number) => `Q${String(number).padStart(3, '0')}ZX`;

const INDICATORS = ['clarity', 'feedback', 'pace', 'support'];

/** Generated evaluations on 1-5, whose rating follows the first two indicators unless `signal` is 0. */
export function termRows({ teachers = 60, first = 1, seed = 1, rated = true, signal = 1, shift = 0, term = '' } = {}) {
  const random = new Random(seed, 'term file');
  const mark = (value) => Number(Math.min(5, Math.max(1, value)).toFixed(2));
  return Array.from({ length: teachers }, (_, i) => {
    const ability = 3.4 + shift + 0.5 * random.normal();
    const values = INDICATORS.map(() => mark(ability + 0.3 * random.normal()));
    const rating = mark(3.4 + signal * (0.6 * values[0] + 0.4 * values[1] - 3.4) + 0.1 * random.normal());
    return {
      ...(term && { term }),
      teacher: teacherId(first + i),
      department: i % 2 ? 'Arts' : 'Science',
      ...Object.fromEntries(INDICATORS.map((name, j) => [name, values[j]])),
      overall: rated ? rating : '',
    };
  });
}

export const toCsv = (rows) => `${[Object.keys(rows[0]), ...rows.map(Object.values)].join('\n')}\n`;

export const termFile = (options = {}) => toCsv(termRows(options));

/** The same file with a word in the place of its third row's `clarity`. */
export function spoiledFile(options = {}) {
  const rows = termRows(options);
  rows[2].clarity = 'splendid';
  return toCsv(rows);
}
