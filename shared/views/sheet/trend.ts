import { withoutReason } from '../../analysis/feedback/sections.ts';
import type { TrendPoint } from '../../analysis/feedback/trend.ts';
import { scoreScale } from '../../domain/rating.ts';
import { listed, NONE } from '../common/format.ts';
import { type Html, html } from '../common/html.ts';
import { boundsText, onScale } from '../common/score-text.ts';
import { aside, figureTable } from './figures.ts';
import { axisEnds, axisFor, strip } from './marks.ts';
import { comparisonCell, standingMark } from './standing.ts';
import { breakText, outcomeText, responsesText } from './words.ts';

/** A row per term: its own score, and the standing as it was then. */
export function trendTable(points: readonly TrendPoint[], { drawn }: { drawn: boolean }): Html {
  const marks = points.filter(({ onScale }) => onScale).map(({ standing }) => standingMark(standing));
  const axis = axisFor(scoreScale(points[points.length - 1].scoring.rating), marks);
  const hasStandings = points.some(({ standing }) => standing);
  const remark = ({ sections, withheld, break: change }: TrendPoint) => {
    // An exclusion's reason stands with its own section.
    const reasons = listed([...new Set(withheld.map((status) => withoutReason(status)))]);
    return [sections === 0 && html`<p>No score: ${reasons}.</p>`, change && html`<p>${breakText(change)}</p>`];
  };
  return figureTable<TrendPoint>(
    [
      { heading: 'Term', cell: ({ term }) => term },
      points.some(({ responses }) => responses !== null) && {
        heading: 'Responses',
        kind: 'number',
        cell: ({ responses, responseRate }) => responsesText(responses, responseRate),
      },
      {
        heading: 'That term',
        kind: 'number',
        cell: (point) => (point.sections > 0 ? outcomeText(point, point.scoring) : NONE),
      },
      hasStandings && {
        heading: 'Standing so far',
        kind: 'number',
        cell: ({ standing, scoring }) =>
          standing
            ? html`${onScale(standing.standing, scoring)}${aside(standing.low !== null && `(${boundsText(standing, scoring)})`)}`
            : NONE,
      },
      points.some(({ standing }) => standing?.comparison) && {
        heading: 'Expected',
        kind: 'number',
        cell: ({ standing, scoring }) => onScale(standing?.expected ?? null, scoring),
      },
      hasStandings &&
        drawn && {
          heading: axisEnds(axis),
          kind: 'drawing',
          cell: ({ standing, onScale }) => standing && onScale && strip(axis, standingMark(standing)),
        },
      hasStandings &&
        !drawn && {
          heading: 'Comparison',
          kind: 'status',
          cell: ({ standing }) => comparisonCell(standing, 'that term'),
        },
    ],
    points,
    { remark, narrow: 'stack' },
  );
}
