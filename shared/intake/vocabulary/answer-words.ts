import { tidy } from '../../domain/common/names.ts';

/** The steps of a scale, worst first, each with the words that stand for it. */
export type WordScale = string[][];

const NEITHER = 'neutral|neither agree nor disagree|neither|undecided';

/** Where several fit a column equally well, the earlier is taken. */
const CUSTOMARY: WordScale[] = [
  `strongly disagree, disagree, ${NEITHER}, agree, strongly agree`,
  `strongly disagree, somewhat disagree, ${NEITHER}, somewhat agree, strongly agree`,
  `strongly disagree, disagree, somewhat disagree|slightly disagree, ${NEITHER}, somewhat agree|slightly agree, agree, strongly agree`,
  'poor, fair, good, very good, excellent',
  'poor, fair, satisfactory, very good, excellent',
  'poor, fair, average|satisfactory, good, excellent',
  'very poor, poor, fair|average|satisfactory, good, excellent',
  'very poor, poor, fair|average|satisfactory|acceptable, good, very good',
  'very poor, poor, fair, good, very good, excellent',
  'poor, below average, average, above average|good, excellent',
  'poor, fair, good, excellent',
  'very dissatisfied, dissatisfied, neutral|neither satisfied nor dissatisfied, satisfied, very satisfied',
  'never, rarely|seldom, sometimes, often|usually, always',
  '非常不同意, 不同意, 一般|中立, 同意, 非常同意',
  '非常不满意, 不满意, 一般, 满意, 非常满意',
  '差|不及格|不合格, 及格|合格, 中|中等, 良|良好, 优|优秀',
].map((scale) => scale.split(', ').map((step) => step.split('|')));

const KNOWN = new Set(CUSTOMARY.flat(2));

/** Equal for spellings of one answer or grade. Signs stay, for A+ and A-. */
export function wordKey(word: string): string {
  return tidy(word)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\.$/, '')
    .replace(/(?<=\p{L})[-_](?=\p{L})/gu, ' ');
}

export function ownScales(lists: readonly string[][] = []): WordScale[] {
  return lists.map((words) => words.map((word) => [wordKey(word)]));
}

export function stepOf(scale: WordScale, word: string): number {
  return scale.findIndex((step) => step.includes(word));
}

export function isAnswerWord(word: string, own: WordScale[]): boolean {
  return KNOWN.has(word) || own.some((scale) => stepOf(scale, word) >= 0);
}

/**
 * The scale that holds most of these words. The programme's own come first. Among the customary ones, the words of the
 * file's other columns decide, and then whether every step is used.
 */
export function scaleOfWords(words: readonly string[], own: WordScale[], nearby: readonly string[] = words): WordScale {
  const held = (scale: WordScale, among: readonly string[]) => among.filter((word) => stepOf(scale, word) >= 0).length;
  const ranked = [...own, ...CUSTOMARY].map((scale) => {
    const isOwn = own.includes(scale);
    const usesAll = scale.every((step) => step.some((word) => nearby.includes(word)));
    return { scale, rank: [held(scale, words), Number(isOwn), held(scale, nearby), Number(usesAll)] };
  });
  return ranked.sort((a, b) => b.rank.map((value, i) => value - a.rank[i]).find(Boolean) ?? 0)[0].scale;
}
