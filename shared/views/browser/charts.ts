import { areaY, barX, dot, line, rectY, ruleX, ruleY } from '@observablehq/plot';
import { type ChartData, gradeColour } from '../common/chart-data.ts';
import { element } from './element.ts';
import { shortened } from './labels.ts';
import { BLUE, frame, GREY, ORANGE, PALE, rowsFrame } from './layout.ts';

type Charts = { [Kind in keyof ChartData]: (data: ChartData[Kind], width: number) => Element };

const DASHED = { stroke: GREY, strokeDasharray: '4 3' };
const TERM_ROOM = 84;
const PANEL = { width: 230, gap: 16, most: 3 };
const row = (_: unknown, position: number) => position;
const colourOf = (grades: string[], grade: string) =>
  grade ? gradeColour(grades.indexOf(grade), grades.length) : BLUE;
const labelsOf = (rows: { label: string }[]) => rows.map(({ label }) => label);

const histogram: Charts['histogram'] = ({ bins, grades }, width) =>
  frame(width, {
    x: { label: 'Score' },
    y: { label: 'Evaluations', tickFormat: (count: number) => (Number.isInteger(count) ? String(count) : '') },
    marks: [
      rectY(bins, { x1: 'from', x2: 'to', y: 'count', fill: ({ grade }) => colourOf(grades, grade), insetLeft: 1 }),
      ruleY([0]),
    ],
  });

const shares: Charts['shares'] = ({ groups, grades }, width) => {
  const parts = groups.flatMap(({ counts }, y) =>
    counts.map((count, g) => ({ y, count, fill: gradeColour(g, grades.length) })),
  );
  return rowsFrame(width, labelsOf(groups), { label: 'Share of evaluations', tickFormat: '%', grid: false }, [
    barX(parts, { x: 'count', y: 'y', fill: 'fill', offset: 'normalize' }),
  ]);
};

const terms: Charts['terms'] = (points, width) => {
  const every = Math.ceil(points.length / Math.floor(width / (TERM_ROOM + 20)));
  const ticks = [...points.keys()].filter((at) => (points.length - 1 - at) % every === 0);
  return frame(width, {
    marginRight: 40,
    x: { ticks, tickFormat: (at: number) => shortened(points[at].term, TERM_ROOM), label: null, inset: 8 },
    y: { label: 'Score', nice: true },
    marks: [
      areaY(points, { x: row, y1: 'low', y2: 'high', fill: PALE, fillOpacity: 0.35 }),
      ruleX(
        points.flatMap(({ newQuestions }, at) => (newQuestions ? at - 0.5 : [])),
        DASHED,
      ),
      line(points, { x: row, y: 'median', stroke: BLUE, marker: 'circle' }),
    ],
  });
};

const scree: Charts['scree'] = (eigenvalues, width) => {
  const points = eigenvalues.map((value, k) => [k + 1, value]);
  return frame(width, {
    x: { label: 'Component', inset: 8, tickFormat: (k: number) => (Number.isInteger(k) ? String(k) : '') },
    y: { label: 'Eigenvalue', zero: true, nice: true },
    marks: [
      ruleY([1], DASHED),
      line(points, { stroke: PALE }),
      dot(points, { fill: ([, value]) => (value > 1 ? BLUE : PALE), r: 3.5 }),
    ],
  });
};

const leaderboard: Charts['leaderboard'] = ({ measure, rows }, width) => {
  const colour = ({ kind }: (typeof rows)[number]) => ({ winner: ORANGE, family: BLUE, baseline: GREY })[kind];
  return rowsFrame(width, labelsOf(rows), { label: measure, nice: true, inset: 6 }, [
    ruleY(rows, { y: row, x1: (r) => r.value - r.error, x2: (r) => r.value + r.error, stroke: colour, strokeWidth: 2 }),
    dot(rows, { y: row, x: 'value', fill: colour, r: 3.5 }),
  ]);
};

const agreement: Charts['agreement'] = ({ points }, width) => {
  const domain = [Math.min(...points.flat()), Math.max(...points.flat())];
  const side = Math.min(width, 420);
  return frame(side, {
    height: side,
    inset: 6,
    x: { label: 'Predicted', domain, grid: true, ticks: 5 },
    y: { label: 'Rated', domain },
    marks: [
      dot(points, { fill: BLUE, r: 2.2, fillOpacity: points.length > 600 ? 0.2 : 0.4 }),
      line(domain, { x: (end) => end, y: (end) => end, ...DASHED }),
    ],
  });
};

const bars: Charts['bars'] = ({ measure, rows, domain }, width) =>
  rowsFrame(width, labelsOf(rows), { label: measure, nice: true, domain: domain && [domain.min, domain.max] }, [
    barX(rows, { y: row, x: 'value', fill: ({ flagged }) => (flagged ? ORANGE : BLUE) }),
    ruleX([0]),
  ]);

const curves: Charts['curves'] = ({ measure, domain, curves: panels }, width) => {
  const across = Math.max(1, Math.min(PANEL.most, Math.floor(width / PANEL.width)));
  const heights = panels.flatMap(({ lines }) => lines.flatMap(({ points }) => points.map(([, y]) => y)));
  const { min, max } = domain ?? { min: Math.min(...heights), max: Math.max(...heights) };
  const drawn = panels.map(({ title, lines }) => {
    const panel = frame(Math.floor((width - PANEL.gap * (across - 1)) / across), {
      height: 150,
      marginBottom: 24,
      x: { label: null },
      y: { label: measure, domain: [min, max], nice: true, ticks: 3 },
      marks: lines.map(({ colour, points }) => line(points, { stroke: colour, strokeWidth: 2 })),
    });
    return element('div', {}, panel, element('p', {}, title));
  });
  const grid = element('div', { className: 'panels' }, ...drawn);
  grid.style.cssText = `grid-template-columns: repeat(${across}, minmax(0, 1fr)); gap: ${PANEL.gap}px`;
  return grid;
};

const lines: Charts['lines'] = ({ x, y, log, dots, lines: series }, width) => {
  const ticks = [...new Set(series.flatMap(({ points }) => points.map(([at]) => at)))];
  return frame(width, {
    marginLeft: 52,
    x: { label: x, inset: 6, ...(dots && { ticks, tickFormat: String }) },
    y: { label: y, nice: !log, type: log ? 'log' : 'linear', ...(log && { tickFormat: '~g' }) },
    marks: series.map(({ colour, points }) =>
      line(points, { stroke: colour, strokeWidth: 2, marker: dots ? 'dot' : null }),
    ),
  });
};

const intervals: Charts['intervals'] = ({ measure, zero, rows }, width) => {
  const colour = ({ flagged }: (typeof rows)[number]) => (flagged ? ORANGE : BLUE);
  return rowsFrame(width, labelsOf(rows), { label: measure, nice: true, inset: 6 }, [
    ruleX(zero ? [0] : []),
    ruleY(rows, { y: row, x1: 'low', x2: 'high', stroke: colour, strokeWidth: 2 }),
    dot(rows, { y: row, x: 'value', fill: colour, r: 3.5 }),
  ]);
};

export const CHARTS: Charts = {
  histogram,
  shares,
  terms,
  scree,
  leaderboard,
  agreement,
  bars,
  curves,
  lines,
  intervals,
};
