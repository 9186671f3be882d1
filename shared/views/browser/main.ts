/** The run report's script: it draws the charts and the table of scores from the data in the page. */
import type { ChartData } from '../common/chart-data.ts';
import { CHARTS } from './charts.ts';
import { scoreTable } from './score-table.ts';

const PRINTED_ROWS = 40;
/** The widths at which charts are drawn for paper, whatever the screen. They then shrink to fit it. */
const PRINTED_WIDTH = { half: 520, whole: 900 };

const dataOf = (holder: Element) => JSON.parse(holder.querySelector('script')?.textContent ?? 'null');

/** Returns the function that draws the holder's chart, on paper or at the holder's own width. */
function chartIn(holder: HTMLElement): (onPaper: boolean) => void {
  const draw = CHARTS[holder.dataset.chart as keyof ChartData];
  const data = dataOf(holder);
  let drawnAt = 0;
  return (onPaper) => {
    const width = onPaper ? PRINTED_WIDTH[holder.closest('.columns') ? 'half' : 'whole'] : holder.clientWidth;
    if (width === drawnAt || width === 0) return;
    drawnAt = width;
    holder.replaceChildren(draw(data, width));
    // The holder is one labelled image, and Plot's labels on its groups are not valid ARIA.
    for (const group of holder.querySelectorAll('[aria-label]')) group.removeAttribute('aria-label');
  };
}

for (const holder of document.querySelectorAll('[data-scores]')) holder.replaceChildren(...scoreTable(dataOf(holder)));

const charts = [...document.querySelectorAll<HTMLElement>('[data-chart]')].map(chartIn);
let printing = false;
function drawCharts(): void {
  for (const draw of charts) draw(printing);
}
drawCharts();
addEventListener('resize', drawCharts);

// The pages are counted just after this event, so any later change in height would cut off the end of the report.
addEventListener('beforeprint', () => {
  const unfolded = [...document.querySelectorAll('details')].filter(
    (details) => !details.open && details.querySelectorAll('tr').length <= PRINTED_ROWS,
  );
  const setPrinting = (value: boolean) => {
    printing = value;
    for (const details of unfolded) details.open = value;
    drawCharts();
  };
  setPrinting(true);
  addEventListener('afterprint', () => setPrinting(false), { once: true });
});
