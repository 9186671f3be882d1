import { describe, expect, it } from 'vitest';
import { mergeDrops } from '../../../../shared/intake/join/merge.ts';
import {
  CLEAN,
  column,
  essence,
  HEADER,
  problemsOf,
  programmeWith,
  ROWS,
  read,
  TABLE,
  TERM,
  withCell,
  withColumn,
} from '../support.ts';

/** Each file is its rows, or [rows, term]. */
async function merge(files, settings = {}) {
  const drops = [];
  for (const [name, file] of Object.entries(files)) {
    const [rows, term] = typeof file[1] === 'string' ? file : [file, TERM];
    drops.push({ name, dataset: await read(rows, settings, term) });
  }
  return mergeDrops(drops, programmeWith(settings));
}

const spreadOver = (low, high) =>
  column(Array.from({ length: 60 }, (_, i) => Number((high - (high - low) * (i / 59) ** 2).toFixed(2))));

describe('merging drops', () => {
  it("unites a term's files, whatever their columns' order and case", async () => {
    const history = [HEADER, ...ROWS.slice(2)].map((row) => row.toReversed());
    const { dataset, replaced } = await merge({
      history,
      physics: TABLE.slice(0, 3).with(0, HEADER.with(0, 'Teacher')),
    });
    expect([essence(dataset), replaced]).toEqual([CLEAN, []]);
  });

  it('lets the newer file win, evaluation by evaluation', async () => {
    const { dataset, replaced } = await merge({ first: withCell(2, 'pace', 1), fix: TABLE.slice(0, 2) });
    expect([essence(dataset), replaced]).toEqual([CLEAN, [{ file: 'first', by: 'fix', evaluations: 1 }]]);
  });

  it('keeps nothing of a file that is wholly replaced', async () => {
    const wrong = [HEADER.with(3, 'other'), ...ROWS.map((row) => row.with(5, 'good'))];
    expect(essence((await merge({ wrong, right: TABLE })).dataset)).toEqual(CLEAN);
  });

  it("leaves a gap where a term lacks an indicator, and keeps the earliest term's spelling", async () => {
    const { dataset } = await merge({ later: [column([4], 'PACE'), '2027-Spring'], earlier: TABLE });
    expect(dataset.indicators).toEqual(CLEAN.indicators);
    expect(dataset.evaluations.at(-1)).toEqual(expect.objectContaining({ term: '2027-Spring', values: [null, 4] }));
    expect(dataset.evaluations.at(-1).withheld).toBeUndefined();
  });

  it("counts a department's only response as one", async () => {
    const { dataset } = await merge({
      large: [
        ['teacher', 'a'],
        ['T1', 4],
        ['T1', 5],
      ],
      small: [
        ['teacher', 'a'],
        ['T2', 1],
      ],
    });
    expect(dataset.evaluations[1]).toMatchObject({ responses: 1, withheld: 'fewer than 5 responses' });
  });

  it('copes with drops that have no evaluations left', async () => {
    const dataset = await read(TABLE);
    const emptied = { name: 'emptied', dataset: { ...dataset, evaluations: [] } };
    expect(essence(mergeDrops([emptied, { name: 'whole', dataset }], programmeWith()).dataset)).toEqual(CLEAN);
    expect(essence(mergeDrops([emptied], programmeWith()).dataset)).toEqual({
      indicators: [],
      rating: null,
      evaluations: [],
    });
  });

  it('accepts a later term that is merely better or worse', async () => {
    const { dataset } = await merge({
      a: spreadOver(2, 4.6),
      b: [spreadOver(3.5, 5), '2027-Spring'],
      c: [column([2.1]), '2027-Fall'],
    });
    expect(dataset.indicators[0].scale).toEqual({ min: 1, max: 5 });
  });

  it.each([
    [
      [1, 5],
      [20, 100],
    ],
    [
      [40, 100],
      [1, 5],
    ],
    [
      [1, 5],
      [1, 7],
    ],
    [
      [1, 10],
      [1, 5],
    ],
    [
      [0, 4],
      [1, 5],
    ],
    [
      [1, 5],
      [0, 4],
    ],
  ])('rejects a change of scale from %j to %j', async (before, after) => {
    const cause = `the scale changes: "clarity" runs from ${before.join(' to ')} in ${TERM}, but runs from ${after.join(' to ')} in 2027-Spring`;
    await expect(merge({ a: spreadOver(...before), b: [spreadOver(...after), '2027-Spring'] })).rejects.toThrow(cause);
  });

  it('rejects a change of scale inside a declared one, or inside one file', async () => {
    const files = { a: spreadOver(40, 100), b: [spreadOver(1, 5), '2027-Spring'] };
    await expect(merge(files, { scale: { min: 0, max: 100 } })).rejects.toThrow(/the scale changes/);
    const rows = [
      ['term', 'teacher', 'a'],
      ...[80, 90, 70, 4, 3, 5].map((value, i) => [i < 3 ? 2025 : 2026, `T${i}`, value]),
    ];
    expect((await problemsOf(rows))[0]).toMatchObject({
      file: 'drop',
      cause: expect.stringContaining('the scale changes'),
    });
  });

  it.each([
    [
      'different surveys in one term',
      { a: TABLE, b: column([3], 'punctuality') },
      /different surveys: only a has "clarity", "pace", and only b has "punctuality"/,
    ],
    ['different scales in one term', { a: TABLE, b: column([85, 70]) }, /the scale changes: .* in a, but .* in b/],
    [
      'one word with two values',
      {
        a: column(['Good', 'Very good', 'Excellent']),
        b: [column(['Very poor', 'Good', 'Average', 'Excellent']), '2027-Spring'],
      },
      /counts "good" as 3 .* as 4/,
    ],
    [
      'numbers and grades as ratings',
      { a: TABLE, b: [withColumn('overall', () => 'good').map((row) => row.toSpliced(5, 1)), '2027-Spring'] },
      /number in 2026-Fall, but a grade word in 2027-Spring/,
    ],
    ['ids in two cases', { a: TABLE, b: [HEADER, ROWS[0].with(0, 't001')] }, /letter case/],
    [
      'ids that lost their zeros',
      {
        a: [
          ['teacher', 'a'],
          ['007', 3],
          ['012', 4],
        ],
        b: [
          ['teacher', 'a'],
          [7, 3],
          [12, 4],
        ],
      },
      /leading zeros in a/,
    ],
  ])('rejects %s', async (_, files, cause) => {
    await expect(merge(files)).rejects.toThrow(cause);
  });
});
