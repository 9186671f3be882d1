/** The parts of a teacher's page that show indicators. */

import { digitsFor } from '../../analysis/explain/precision.ts';
import { MIN_GROUP } from '../../analysis/fairness/groups.ts';
import type { TeacherFindings } from '../../analysis/findings/teacher-findings.ts';
import { scoreScale } from '../../domain/rating.ts';
import type { Scale } from '../../domain/scale.ts';
import { fixed, plain } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { bullets, compactTable } from '../common/parts.ts';
import { strip, upperPart } from './strip.ts';
import { averageText, PEER_NAMES } from './view.ts';

const POINTS_MADE = 3;
const ONE_COLUMN = 14;

function valueText({ levers }: TeacherFindings, column: number, value: number): string {
  const { scale } = levers[column];
  return scale ? fixed(value, digitsFor(scale)) : plain(value, Math.abs(value) < 100 ? 2 : 0);
}

export function advicePart(view: TeacherFindings): Content {
  const { advice, levers, values, comparison, grading } = view;
  if (!advice) return null;
  const digits = digitsFor(scoreScale(grading.rating));
  const visible = <Item extends { gain: number }>(items: Item[]) =>
    items.filter(({ gain }) => gain >= 0.5 / 10 ** digits).slice(0, POINTS_MADE);
  const standing = (j: number) => {
    const average = comparison.averages[j];
    return html`<b>${levers[j].name}</b>: ${valueText(view, j, values[j])}${!Number.isNaN(average) && `, against an average of ${averageText(view, j)}`}`;
  };
  const praised = visible(advice.strengths);
  const strengths = praised.map(
    ({ column, gain }) => html`${standing(column)} <span class="muted">(adds about ${fixed(gain, digits)})</span>`,
  );
  const changes = visible(advice.changes.filter(({ column }) => !praised.some((own) => own.column === column))).map(
    ({ column: j, target, gain }) =>
      html`<b>${levers[j].name}</b>: you have ${valueText(view, j, values[j])}. Reaching ${valueText(view, j, target)} goes with a score about ${fixed(gain, digits)} higher.`,
  );
  const nearest = () => bullets(view.bestPlaced.slice(0, POINTS_MADE).map(standing));
  return html`<div class="pair">
<section><h2>${strengths.length > 0 ? 'Strengths' : 'Where you stand best'}</h2>${bullets(strengths) || nearest() || html`<p>No indicator stands out.</p>`}</section>
<section><h2>What might help most</h2>${bullets(changes) || html`<p>No small change in one indicator goes with a noticeably higher score.</p>`}</section>
</div>
<p class="muted">These are associations in the data, not causes. You know your work best: take them as places to look.</p>`;
}

/** Where all the indicators have one scale: the part of it that holds this page's values. */
function commonEnds({ levers, values, comparison }: TeacherFindings): Scale | null {
  const [{ scale }] = levers;
  if (!scale || levers.some((lever) => lever.scale?.min !== scale.min || lever.scale.max !== scale.max)) return null;
  return upperPart(
    scale,
    levers.flatMap((_, j) => [values[j], comparison.averages[j]]),
  );
}

export function indicatorsPart(view: TeacherFindings): Content {
  const { advice, levers, values, comparison, department, order } = view;
  if (!advice) return null;
  const { heading, phrase } = PEER_NAMES[comparison.group];
  const compared = levers.some((_, j) => !Number.isNaN(comparison.averages[j]));
  const zoomed = commonEnds(view);
  const rows = order.map((j) => {
    const { name, scale, direction, step } = levers[j];
    const [own, peers] = [values[j], comparison.averages[j]];
    // Without a scale, the line's ends come from this page's own numbers and never from a colleague's extreme.
    const ends = zoomed ??
      scale ?? { min: Math.min(0, own || 0, peers || 0), max: 1.25 * Math.max(4 * step, own || 0, peers || 0) };
    const aim = direction.reverse ? 'lower is better' : direction.best !== undefined && `best at ${direction.best}`;
    return [
      html`${name}${aim && html` <span class="muted">(${aim})</span>`}`,
      valueText(view, j, own),
      ...(compared ? [averageText(view, j)] : []),
      strip(ends, own, { peers }),
    ];
  });
  const small =
    comparison.group !== 'department' && department !== '' && 'Your department is too small to show on its own. ';
  const hidden =
    levers.some((_, j) => Number.isNaN(comparison.averages[j])) &&
    ', and left out where it could give away a colleague’s value';
  const note = compared
    ? html`${small}The dot <i class="own"></i> is you. The bar <i class="peers"></i> is the average for ${phrase}, rounded${hidden}.`
    : `No averages are shown: with fewer than ${MIN_GROUP} teachers, or nearly all alike, they could give away a colleague’s results.`;
  return html`<h2>Your indicators</h2><p class="muted">${note}</p>
<div class="indicators">${compactTable(ONE_COLUMN, 'Your indicators', ['Indicator', '#You', ...(compared ? [`#${heading}`] : []), zoomed ? `From ${plain(zoomed.min)} to ${plain(zoomed.max)}` : 'Low to high'], rows)}</div>`;
}
