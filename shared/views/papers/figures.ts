import type { Figures, Series } from '../../learning/claims/figures.ts';
import { curvePoint, SERIES_COLOURS } from '../common/chart-data.ts';
import { type Content, type Html, html } from '../common/html.ts';
import { chart, legend, type Section, table } from '../common/parts.ts';
import { errorText } from './cells.ts';

const COLOURS = [...SERIES_COLOURS, '#009e73', '#cc79a7'];

interface Drawing {
  title: string;
  note?: string;
  x: string;
  y: string;
  /** A history has many points and a logarithmic axis; a sweep has a dot for each setting. */
  kind: 'history' | 'sweep';
}

function lineChart(series: readonly Series[], { title, note, x, y, kind }: Drawing): Html {
  const log = kind === 'history' && series.every(({ points }) => points.every(([, value]) => value > 0));
  const lines = series.map(({ points }, s) => ({
    colour: COLOURS[s],
    points: points.map((point) => curvePoint(...point)),
  }));
  const key = series.length > 1 && legend(series.map(({ label }, s) => [label, COLOURS[s]]));
  return chart('lines', { x, y, log, dots: kind === 'sweep', lines }, { title, note, key });
}

const section = (id: string, title: string, figures: Content[]): Section => ({
  id,
  title,
  body: html`<div class="columns">${figures}</div>`,
});

const TRAINING = { title: 'Training.', x: 'Epoch', y: 'Training error', kind: 'history' } as const;
const inPercent = (series: readonly Series[]): Series[] =>
  series.map(({ label, points }) => ({ label, points: points.map(([x, y]) => [100 * x, 100 * y]) }));

/** `loss` is the name of the error on test rows. */
export function figureSections({ anfis, tsFuzzy, fnn, hmipso, noise }: Figures, loss: string): Section[] {
  const sweep = (series: Series[], title: string, x: string, note?: string) =>
    lineChart(series, { title, note, x, y: `Test ${loss}`, kind: 'sweep' });
  const noiseChart = (series: Series[], title: string, y: string) =>
    series.length > 0 &&
    lineChart(inPercent(series), { title, x: "Noise, as % of each indicator's range", y, kind: 'sweep' });
  const sections = [
    anfis &&
      section('anfis', 'ANFIS', [
        lineChart(anfis.training, {
          ...TRAINING,
          note: 'Hybrid learning with two Gaussians per factor. The error includes the ridge penalty.',
        }),
        sweep(anfis.functions, 'Rules.', 'Membership functions per factor', 'Each combination of functions is a rule.'),
        sweep(anfis.depth, 'Depth.', 'Hidden layers', "The paper's network, with ten units in each layer."),
        sweep(anfis.rate, 'Learning rate.', 'Learning rate', "The paper's network of 16 and 10 units."),
        sweep(anfis.units, 'Width.', 'Units in the first layer', "The paper's 28 networks."),
      ]),
    tsFuzzy &&
      section('ts-fuzzy', 'T-S fuzzy network', [
        lineChart(tsFuzzy.training, TRAINING),
        sweep(tsFuzzy.rules, 'Rules and learning rate.', 'Rules', 'On the first split alone.'),
      ]),
    fnn &&
      section('fnn', 'FNN', [
        lineChart(fnn.training, { ...TRAINING, note: 'The two curves are one if S(L) chooses five rules.' }),
        html`<figure><figcaption><b>The similarity measure S(L).</b> The number of rules with the least S(L) is chosen.</figcaption>${table(
          'S(L)',
          ['#Rules, L', '#S(L)', `#Test ${loss}`, 'Chosen'],
          fnn.sizes.map((size) => [size.rules, errorText(size.similarity), errorText(size.loss), size.chosen && 'yes']),
        )}</figure>`,
      ]),
    hmipso &&
      section('hmipso-bp', 'HMIPSO-BP', [
        lineChart(hmipso.search, {
          ...TRAINING,
          title: 'The search for first weights.',
          note: 'The least error found so far.',
          x: 'Networks evaluated',
        }),
        lineChart(hmipso.training, { ...TRAINING, title: 'Back-propagation from those weights.' }),
      ]),
    section('noise', 'Input noise', [
      noiseChart(noise.grades, 'Grades that change when normal noise is added to the test rows.', 'Grades changed, %'),
      noiseChart(noise.scores, 'The mean change in a score.', '% of the scale'),
    ]),
  ];
  return sections.filter((entry) => entry !== undefined);
}
