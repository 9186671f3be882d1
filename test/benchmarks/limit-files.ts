/** Generated files that reach the limits of intake. */
import { writeWorkbook } from '../../shared/intake/write/xlsx.ts';
import { Random } from '../../shared/numerics/random.ts';
import { clamp } from '../../shared/numerics/stats.ts';

const DEPARTMENTS = 40;
const ANSWERS = [1, 2, 3, 4, 5];

/**
 * An evaluation is one row of means with `decimals` decimals, or `responses` rows of single answers, or one row with
 * the counts of its students' answers. `blanks` is the share of the answers that are left out.
 */
export const SHAPES = {
  tall: { evaluations: 250_000, indicators: 213, whole: 3 },
  wide: { evaluations: 54_700, indicators: 995, small: 160 },
  responses: { evaluations: 124_999, indicators: 26, responses: 40, decimals: 0, blanks: 0.7 },
  distinct: { evaluations: 250_000, indicators: 30, decimals: 14 },
  workbook: { evaluations: 100_000, indicators: 38, workbook: 1 },
  digits: { evaluations: 250_000, indicators: 526, decimals: 0, memory: 10_240 },
  pairs: { evaluations: 250_000, indicators: 259, responses: 2, decimals: 0, memory: 10_240 },
  counts: { evaluations: 250_000, indicators: 92, counts: 1, memory: 10_240 },
  college: { evaluations: 2500, indicators: 30, whole: 20, memory: 512 },
};

export const PLAIN = { responses: 0, decimals: 2, blanks: 0, counts: 0, workbook: 0 };

function headerOf({ indicators, responses, counts }) {
  // Last first, as a file that is not in Lectern's own order costs a copy.
  const questions = Array.from({ length: indicators }, (_, j) => `q${indicators - j}`);
  const words = ['strongly disagree', 'disagree', 'neutral', 'agree', 'strongly agree'];
  const columns = counts ? questions.flatMap((question) => words.map((word) => `${question} - ${word}`)) : questions;
  return ['teacher', 'section', 'department', responses ? [] : 'responses', columns, 'overall'].flat().join();
}

/** Each evaluation is rated and has a teacher of its own, whose level lasts from one seed to another. Half have a blank. */
export function limitFile(shape, seed) {
  const { evaluations, indicators, responses, decimals, blanks, counts } = shape;
  const [lasting, random] = [new Random(1), new Random(seed + 2)];
  const [noise, unit] = [decimals > 0 ? 0.25 : 0.8, 10 ** decimals];
  const mark = (level) => Math.round(unit * clamp(level + noise * random.normal(), 1, 5)) / unit;
  function countsAround(level, students) {
    const shares = ANSWERS.map((answer) => Math.exp(-((answer - level) ** 2) / 1.5));
    const total = shares.reduce((a, b) => a + b);
    return shares.map((share) => Math.floor((students * share) / total + random.uniform())).join();
  }
  const lines = Array.from({ length: evaluations }, (_, i) => {
    const level = 3.7 + 0.35 * lasting.normal();
    const traits = [0, 1, 2].map(() => level + 0.3 * random.normal());
    const overall = 0.5 * traits[0] + 0.5 * Math.min(traits[1], traits[2]);
    const students = 8 + (i % 50);
    const answer = (j) => {
      if (counts) return countsAround(mark(traits[j % 3]), students);
      return j === i % (2 * indicators) || (blanks && random.uniform() < blanks) ? '' : mark(traits[j % 3]);
    };
    const row = () => {
      let line = `T${i},S${i % 1000},D${i % DEPARTMENTS},${responses ? '' : `${students},`}`;
      for (let j = 0; j < indicators; j++) line += `${answer(j)},`;
      return `${line}${mark(overall)}\n`;
    };
    return Buffer.from(Array.from({ length: responses || 1 }, row).join(''));
  });
  const csv = Buffer.concat([Buffer.from(`${headerOf(shape)}\n`), ...lines]);
  if (!shape.workbook) return csv;
  const cellsOf = (line) => line.split(',').map((text) => Number(text) || text || null);
  return writeWorkbook([{ rows: csv.toString().trim().split('\n').map(cellsOf) }]);
}
