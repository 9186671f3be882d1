import { groupBy } from '../../domain/common/collections.ts';
import { counted } from '../../domain/common/counts.ts';
import type { Evaluation } from '../../domain/dataset.ts';

/** Marks the evaluations that it would be unfair to score. A question that nobody in the term answered is not counted as missing. */
export function withhold(evaluations: readonly Evaluation[], minResponses: number): string[] {
  const reasons = [`fewer than ${counted(minResponses, 'response')}`, 'most indicators missing'];
  for (const inTerm of groupBy(evaluations, ({ term }) => term).values()) {
    const asked = inTerm[0].values.filter((_, j) => inTerm.some(({ values }) => values[j] !== null)).length;
    for (const evaluation of inTerm) {
      const given = evaluation.values.filter((value) => value !== null).length;
      if (evaluation.responses !== null && evaluation.responses < minResponses) evaluation.withheld = reasons[0];
      else if (given === 0 || 2 * given < asked) evaluation.withheld = reasons[1];
    }
  }
  return reasons.flatMap((reason) => {
    const count = evaluations.filter(({ withheld }) => withheld === reason).length;
    return count > 0 ? [`No score for ${counted(count, 'evaluation')}: ${reason}.`] : [];
  });
}
