import type { Findings } from '../../analysis/findings/findings.ts';
import { counted } from '../../domain/common/counts.ts';
import type { FceNode } from '../../learning/fce/evaluate.ts';
import { fixed, methodName, percent, sentence } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { bullets, facts, folded, type Section } from '../common/parts.ts';
import { scaleText } from '../common/score-text.ts';
import { INPUT_NAMES, measuresText, settingsText } from './accuracy.ts';

function weightsOf(node: FceNode, share: number): Content {
  if (!('children' in node)) return null;
  return bullets(
    node.children.map((child) => {
      const ratio = 'children' in child ? child.consistencyRatio : undefined;
      return html`${child.name}: ${fixed(100 * share * child.weight, 1)}%${ratio !== undefined && ` (consistency ratio ${fixed(ratio, 2)})`}${weightsOf(child, share * child.weight)}`;
    }),
  );
}

function madeOf({ model }: Findings): Content {
  if (model.kind !== 'learned') return folded('The weight of each indicator in the score', weightsOf(model.tree, 1));
  const members = model.members.map(
    (member) =>
      html`${percent(member.weight)}: ${methodName(member.family)}, on ${INPUT_NAMES[member.inputs]} <span class="muted">(${settingsText(member)})</span>`,
  );
  return members.length > 0 && folded('Its make-up and settings', bullets(members));
}

export function modelCardSection(findings: Findings): Section {
  const { summary, model, digits } = findings;
  const { estimate } = summary;
  const intervals =
    model.kind === 'fce'
      ? 'They hold the middle 90% of an evaluation’s membership in the grades. Scores lie between 50% and 90% of the scale, by the method’s design.'
      : 'Conformal, from the errors on teachers left out of training. They hold 90% of ratings overall, not for every kind of teacher.';
  const body = facts([
    [
      'Use it for',
      'Starting a conversation with a teacher, finding where support may help, and checking that ratings are applied evenly.',
    ],
    [
      'Do not use it for',
      'Deciding pay, promotion or dismissal on its own, ranking teachers whose intervals overlap, or comparing across programmes.',
    ],
    [
      'Limits',
      'It sees only what the indicators measure, which is not what students learned. Bias in the indicators or the ratings passes into the scores.',
    ],
    ['Method', html`${methodName(model.method)}${madeOf(findings)}`],
    ['Inputs', folded(counted(model.indicators.length, 'indicator'), model.indicators.join(', '))],
    ['Output', `A score from ${scaleText(model)}, and a grade`],
    estimate && [
      'Learned from',
      `${counted(estimate.ratings, 'rating')} of ${counted(estimate.teachers, 'teacher')}${summary.modelRun ? `, in run ${summary.modelRun}` : ''}`,
    ],
    estimate && ['On new teachers', sentence(measuresText(estimate, digits))],
    ['Intervals', intervals],
    ['Run', `${summary.run}, with seed ${summary.seed}, by Lectern ${summary.version}`],
    [
      'Files and their SHA-256',
      summary.inputs.map(({ file, sha256 }) => html`<div>${file} <code>${sha256}</code></div>`),
    ],
  ]);
  return { id: 'model', title: 'Model card', body };
}
