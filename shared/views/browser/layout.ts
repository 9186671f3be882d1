/** What the charts have in common. */
import { axisY, type Markish, type PlotOptions, plot } from '@observablehq/plot';
import { SERIES_COLOURS } from '../common/chart-data.ts';
import { FONT_SIZE, widthOf, wrapped } from './labels.ts';

export const [BLUE, ORANGE, GREY] = SERIES_COLOURS;
export const PALE = '#8fb0cc';

const LABEL_GAP = 10;
const MARGINS = { marginTop: 26, marginRight: 16, marginBottom: 42, marginLeft: 44 };

export function frame(width: number, options: PlotOptions): Element {
  return plot({
    width,
    height: 260,
    style: { fontSize: `${FONT_SIZE}px`, fontFamily: 'inherit', overflow: 'visible' },
    ...MARGINS,
    ...options,
    x: { ticks: Math.max(3, width / 90), labelAnchor: 'center', labelArrow: false, labelOffset: 36, ...options.x },
    y: { ticks: 5, grid: true, labelArrow: false, ...options.y },
  });
}

/** A chart with one labelled row per item. Its marks give a row's position as `y`, so labels may repeat. */
export function rowsFrame(width: number, labels: string[], x: PlotOptions['x'], marks: Markish[]): Element {
  const needed = Math.ceil(Math.max(...labels.map(widthOf))) + LABEL_GAP;
  const marginLeft = Math.min(needed, 0.48 * width);
  const wraps = needed > marginLeft;
  const tickFormat = (row: number) => wrapped(labels[row], marginLeft - LABEL_GAP);
  return frame(width, {
    height: labels.length * (wraps ? 30 : 22) + MARGINS.marginBottom + 4,
    marginTop: 4,
    marginLeft,
    x: { grid: true, ticks: Math.max(2, (width - marginLeft) / 80), labelAnchor: 'right', ...x },
    y: { type: 'band', domain: [...labels.keys()], grid: false, padding: 0.25, label: null },
    marks: [
      axisY({
        tickSize: 0,
        tickFormat,
        ticks: [...labels.keys()],
      }),
      ...marks,
    ],
  });
}
