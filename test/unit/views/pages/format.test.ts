import { expect, it } from 'vitest';
import { digitsFor } from '../../../../shared/analysis/explain/precision.ts';
import { PAPER_BANDS } from '../../../../shared/domain/programme/scoring.ts';
import { fixed, listed, percent, plain, signed } from '../../../../shared/views/common/format.ts';
import { dataBlock, html } from '../../../../shared/views/common/html.ts';
import { scoreText } from '../../../../shared/views/common/score-text.ts';

it('escapes text in elements, attributes and data blocks, but not markup made by the same tag', () => {
  const text = `<b a="1">'&`;
  const escaped = '&lt;b a=&quot;1&quot;&gt;&#39;&amp;';
  expect(html`<p title="${text}">${[text, html`<br>`, false, null, 0]}</p>`.markup).toBe(
    `<p title="${escaped}">${escaped}<br>0</p>`,
  );
  expect(dataBlock('</script>').markup).toBe('<script type="application/json">"\\u003c/script>"</script>');
});

it('writes numbers without a negative zero or a misleading 0% or 100%', () => {
  expect([fixed(-0.001, 2), fixed(-1.5, 1), fixed(null, 1), signed(0.2, 1), signed(0.01, 1)].join(' ')).toBe(
    '0.00 −1.5 – +0.2 0.0',
  );
  expect([plain(100), plain(2.5), plain(100, 0), plain(0)].join(' ')).toBe('100 2.5 100 0');
  expect([0, 0.001, 0.5, 0.999, 1].map(percent)).toEqual(['0%', 'under 1%', '50%', 'over 99%', '100%']);
  expect([1, 4, 10, 100, 1000].map((max) => digitsFor({ min: 0, max }))).toEqual([2, 2, 2, 1, 0]);
});

it('lists a few items and counts the rest', () => {
  expect(['', 'a', 'abc', 'abcd'].map((items) => listed([...items], 2))).toEqual([
    '',
    'a',
    'a, b and c',
    'a, b and 2 more',
  ]);
});

it('does not round a score over the boundary of its grade', () => {
  const grading = { rating: { kind: 'number', scale: { min: 1, max: 5 } }, bands: PAPER_BANDS };
  expect([4.574, 4.579, 4.58].map((score) => scoreText(score, grading))).toEqual(['4.57', '4.579', '4.58']);
});
