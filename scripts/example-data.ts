import { Random } from '../shared/numerics/random.ts';
import { clamp } from '../shared/numerics/stats.ts';

const DEPARTMENTS = ['Biology', 'Economics', 'Engineering', 'History', 'Languages', 'Mathematics'];
const FACTORS = 5;
const RATED_SHARE = 0.7;
const RATING_NOISE = 1.5;

/** How generated experts weigh five abilities: strong teaching counts more with strong mentoring, and research levels off. */
function judgement([teaching, research, mentoring, service, conduct]: number[]): number {
  const weighted = 4.5 * teaching + 4 * Math.tanh(research) + 2.5 * mentoring + 1.2 * service;
  return 79 + weighted + 1.2 * teaching * mentoring + 3 * Math.min(conduct, 0);
}

/** A generated faculty as CSV, in the shape of the ANFIS paper's data: indicators on 0-100 that measure five factors. */
export function exampleCsv(indicators: string[], teachers: number): string {
  const random = new Random(2027, 'example');
  const perFactor = Math.ceil(indicators.length / FACTORS);
  const mark = (value: number) => clamp(value, 0, 100).toFixed(1);
  const rows = Array.from({ length: teachers }, (_, i) => {
    const general = random.normal();
    const abilities = Array.from({ length: FACTORS }, () => 0.4 * general + 0.9 * random.normal());
    const values = indicators.map((_, j) =>
      mark(76 + 8 * abilities[Math.floor(j / perFactor)] + 4.5 * random.normal()),
    );
    const rating = mark(judgement(abilities) + RATING_NOISE * random.normal());
    const about = [
      `T${String(i + 1).padStart(4, '0')}`,
      DEPARTMENTS[random.below(DEPARTMENTS.length)],
      'FM'[random.below(2)],
    ];
    return [...about, ...values, random.uniform() < RATED_SHARE ? rating : ''];
  });
  return `${[['teacher', 'department', 'gender', ...indicators, 'overall'], ...rows].join('\n')}\n`;
}
