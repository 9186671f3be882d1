import type { Findings } from '../../analysis/findings/findings.ts';
import { counted, whole } from '../../domain/common/counts.ts';
import { isCategorical } from '../../domain/rating.ts';
import type { FceNode } from '../../learning/fce/evaluate.ts';
import type { InputKind } from '../../learning/inputs/input-kind.ts';
import { BLEND, type EstimatorSpec } from '../../learning/model/learned.ts';
import { fixed, methodName, percent, sentence } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { bullets, facts, folded, type Section } from '../common/parts.ts';
import { scaleText } from '../common/score-text.ts';
import { measuresText } from './accuracy.ts';

const INPUT_NAMES: Record<InputKind, string> = {
  all: 'all indicators',
  retained: 'retained indicators',
  factors: 'factor scores',
};

function specText({ family, inputs, settings, sample }: EstimatorSpec): Content {
  const shown = (value: number | string) => (typeof value === 'number' ? Number(value.toPrecision(3)) : value);
  const pairs = Object.entries(settings).map(([name, value]) => `${name} ${shown(value)}`);
  const details = [pairs.join(', '), sample && `learned from a sample of ${whole(sample)}`].filter(Boolean).join('; ');
  return html`${methodName(family)}, on ${INPUT_NAMES[inputs]} ${details && html`<span class="muted">(${details})</span>`}`;
}

function weightsOf(node: FceNode, share: number, labelOf: Findings['labelOf']): Content {
  if (!('children' in node)) return null;
  return bullets(
    node.children.map((child) => {
      const ratio = 'children' in child ? child.consistencyRatio : undefined;
      return html`${labelOf(child.name)}: ${fixed(100 * share * child.weight, 1)}%${ratio !== undefined && ` (consistency ratio ${fixed(ratio, 2)})`}${weightsOf(child, share * child.weight, labelOf)}`;
    }),
  );
}

function madeOf({ model, summary, labelOf }: Findings): Content {
  if (model.kind !== 'learned')
    return folded('The weight of each indicator in the score', weightsOf(model.tree, 1, labelOf));
  const members = model.members.map((member) => html`${percent(member.weight)}: ${specText(member)}`);
  const rivals = summary.leaderboard.filter(({ family }) => family !== BLEND).map(specText);
  return [
    model.surrogate && '. Its values come from a monotone model that was fitted to its predictions.',
    members.length > 0 && folded('Its make-up and settings', bullets(members)),
    rivals.length > 1 && folded('The best settings of every method', bullets(rivals)),
  ];
}

function intervalsText({ model, observed, scored, distribution }: Findings): string | false {
  if (distribution.medianIntervalWidth === null) return false;
  if (model.kind === 'fce') {
    return 'They hold the middle 90% of an evaluation’s membership in the grades. Scores lie between 50% and 90% of the scale, by the method’s design.';
  }
  const sampled = 'Those of students’ answers hold, nine times in ten, the mean that all such students would give.';
  const conformal =
    'The model’s are conformal, from its errors on teachers left out of training, and hold 90% of ratings. They widen with fewer responses, and with distance from the rated evaluations.';
  return [
    (observed > 0 || model.kind === 'mean') && sampled,
    model.kind === 'learned' && observed < scored.length && conformal,
  ]
    .filter(Boolean)
    .join(' ');
}

function outputText({ model, grades }: Findings): string {
  if (isCategorical(model.rating)) return 'A category';
  return `A score from ${scaleText(model)}${grades.length > 0 ? ', and a grade' : ''}`;
}

export function modelCardSection(findings: Findings): Section {
  const { summary, model, digits } = findings;
  const { estimate } = summary;
  const intervals = intervalsText(findings);
  const hasInputs = model.indicators.length > 0;
  const body = facts([
    [
      'Use it for',
      'Starting a conversation with a teacher, finding where support may help, and checking that ratings are applied evenly.',
    ],
    [
      'Do not use it for',
      'Deciding pay, promotion or dismissal on its own, ranking teachers by single scores, or comparing across programmes.',
    ],
    [
      'Limits',
      'It sees only what the indicators measure, which is not what students learned. Bias in the indicators or the ratings passes into the scores.',
    ],
    findings.observed > 0 && ['Scores', 'The students’ own overall rating, wherever they gave one'],
    hasInputs && ['Method', html`${methodName(model.method)}${madeOf(findings)}`],
    hasInputs && [
      'Inputs',
      folded(counted(model.indicators.length, 'indicator'), model.indicators.map(findings.labelOf).join(', ')),
    ],
    ['Output', outputText(findings)],
    estimate && [
      'Learned from',
      `${counted(estimate.ratings, 'rating')} of ${counted(estimate.teachers, 'teacher')}${summary.modelRun ? `, in run ${summary.modelRun}` : ''}`,
    ],
    estimate && ['On new teachers', sentence(measuresText(estimate, digits))],
    intervals !== false && ['Intervals', intervals],
    ['Run', `${summary.run}, with seed ${summary.seed}, by Lectern ${summary.version}`],
    [
      'Files and their SHA-256',
      summary.inputs.map(({ file, sha256 }) => html`<div>${file} <code>${sha256}</code></div>`),
    ],
  ]);
  return { id: 'model', title: 'Model card', body };
}
