import type { Score } from '../../domain/score.ts';

const COLUMNS = [
  'teacher',
  'section',
  'term',
  'score',
  'low',
  'high',
  'grade',
  'rating',
  'method',
  'status',
  'department',
  'responses',
] as const satisfies (keyof Score)[];

/** A header row, then a row per score. Memberships, where any score has them, get a column each, best grade first. */
export function scoreTable(scores: readonly (Score & { reply?: string })[]): (string | number | null)[][] {
  const grades = scores.reduce((most, score) => Math.max(most, score.membership?.length ?? 0), 0);
  const levels = Array.from({ length: grades }, (_, level) => level);
  const hasReplies = scores.some(({ reply }) => reply);
  return [
    [
      ...COLUMNS,
      ...levels.map((level) => `membership_${level + 1}`),
      'predicted',
      'caution',
      ...(hasReplies ? ['reply'] : []),
    ],
    ...scores.map((score) => [
      ...COLUMNS.map((column) => score[column]),
      ...levels.map((level) => score.membership?.[level] ?? null),
      score.predicted ?? null,
      score.caution ?? '',
      ...(hasReplies ? [score.reply ?? ''] : []),
    ]),
  ];
}
