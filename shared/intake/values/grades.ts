import { compareText, unique } from '../../domain/common/collections.ts';
import { PAPER_BANDS } from '../../domain/programme/scoring.ts';
import type { IntakeSettings } from '../programme/settings.ts';
import { ownScales, scaleOfWords, stepOf, type WordScale, wordKey } from '../vocabulary/answer-words.ts';
import { oneSpelling } from './labels.ts';

export const MAX_GRADES = 20;

const CUSTOMARY_GRADES = ownScales([
  PAPER_BANDS.map(({ grade }) => grade).reverse(),
  'poor, passing, general, good, excellent'.split(', '),
  'f, e, d-, d, d+, c-, c, c+, b-, b, b+, a-, a, a+'.split(', '),
  'fail, pass, merit, distinction'.split(', '),
  'unqualified, qualified, good, excellent'.split(', '),
  'unsatisfactory, needs improvement, satisfactory, good, very good, excellent, outstanding'.split(', '),
  'below expectations, meets expectations, exceeds expectations'.split(', '),
  'ineffective, developing, effective, highly effective'.split(', '),
  'very low, low, medium, high, very high'.split(', '),
]);

/** The known order of grades that holds most of these words. */
export function gradeScaleOf(words: readonly string[], { grades, bands, likert = [] }: IntakeSettings): WordScale {
  if (grades) return ownScales([grades])[0];
  const own = ownScales([bands.map(({ grade }) => grade).reverse(), ...likert].filter((scale) => scale.length > 0));
  return scaleOfWords(unique(words.map(wordKey)), [...own, ...CUSTOMARY_GRADES]);
}

/** The grades, worst first, and each word's one spelling. Words in no known order are listed by the alphabet. */
export function orderGrades(words: readonly string[], settings: IntakeSettings) {
  const spell = oneSpelling(settings.grades ?? words);
  if (settings.grades) return { grades: settings.grades, spell, isOrdered: true };
  const scale = gradeScaleOf(words, settings);
  const step = (word: string) => stepOf(scale, wordKey(word));
  const grades = unique(words.map(spell)).sort(compareText);
  const isOrdered = grades.every((word) => step(word) >= 0);
  return { grades: isOrdered ? grades.sort((a, b) => step(a) - step(b)) : grades, spell, isOrdered };
}

/** The grade that most experts gave; on a tie, the middle one, and the better of two. */
export function panelGrade(panel: readonly string[], grades: readonly string[]): string {
  const votes = Map.groupBy(panel, String);
  const most = Math.max(...[...votes.values()].map((given) => given.length));
  const tied = grades.filter((grade) => votes.get(grade)?.length === most);
  return tied[Math.floor(tied.length / 2)];
}
