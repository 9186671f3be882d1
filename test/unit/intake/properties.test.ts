import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { Rejection } from '../../../shared/domain/common/rejection.ts';
import { planErasure } from '../../../shared/intake/erase/file-erasure.ts';
import { subjectOf } from '../../../shared/intake/erase/subject.ts';
import { mergeDrops } from '../../../shared/intake/join/merge.ts';
import { csv, essence, fileOf, programmeWith, read, TABLE, xlsx } from './support.ts';

const RUNS = { seed: 4, numRuns: 60 };
const HEADER = ['teacher', 'section', 'a', 'b', 'overall'];
const IDS = ['T1', '007', '70', 'O"Neil', 'Lee, A', 'a;b|c', 'Zoë', '王伟', '=1+1', '__proto__'];

const average = fc.integer({ min: 100, max: 500 }).map((hundredths) => hundredths / 100);
const rowOf = (value) =>
  fc.tuple(fc.constantFrom(...IDS), fc.constantFrom('A', 'B'), value, value, fc.option(value, { nil: '' }));
const summaries = fc.uniqueArray(rowOf(average), { minLength: 1, selector: ([teacher, section]) => teacher + section });
const responses = fc.array(rowOf(fc.integer({ min: 1, max: 5 })), { minLength: 25, maxLength: 60 });
const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });

const form = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t', '|'),
  newline: fc.constantFrom('\n', '\r\n', '\r'),
  mark: fc.constantFrom('.', ','),
  container: fc.constantFrom('utf8', 'utf16le', 'xlsx'),
  order: shuffled([0, 1, 2, 3, 4]),
  title: fc.boolean(),
});

function written(rows, { delimiter, newline, mark, container, order, title }) {
  const table = [
    ...(title ? [['Survey of teaching'], []] : []),
    ...[HEADER, ...rows].map((row) => order.map((j) => row[j])),
  ];
  if (container === 'xlsx') return xlsx({ Data: table });
  const cell = (value) => {
    const text = typeof value === 'number' ? String(value).replace('.', mark) : value;
    return text.includes(delimiter) || text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return Buffer.from(
    `\ufeff${csv(
      table.map((row) => row.map(cell)),
      delimiter,
      newline,
    )}`,
    container,
  );
}

it('any table, written in any form, reads as the values that went in', async () => {
  const property = fc.asyncProperty(summaries, form, async (rows, how) => {
    const { evaluations } = await read(written(rows, how));
    const found = evaluations.map(({ teacher, section, values, rating }) => [
      teacher,
      section,
      ...values,
      rating ?? '',
    ]);
    expect(found.sort()).toEqual(rows.toSorted());
  });
  await fc.assert(property, RUNS);
});

it('responses average to their mean, to the same bits in any order', async () => {
  const both = responses.chain((rows) => fc.tuple(fc.constant(rows), shuffled(rows)));
  const property = fc.asyncProperty(both, form, form, async ([rows, mixed], one, other) => {
    const dataset = await read(written(rows, one));
    expect(essence(await read(written(mixed, other)))).toEqual(essence(dataset));
    for (const { teacher, section, values, responses: count } of dataset.evaluations) {
      const own = rows.filter((row) => row[0] === teacher && row[1] === section);
      expect([count, values[0]]).toEqual([own.length, own.reduce((total, row) => total + row[2], 0) / own.length]);
    }
  });
  await fc.assert(property, RUNS);
});

it('a term split over two files merges to what one file gives', async () => {
  const property = fc.asyncProperty(
    fc.oneof(summaries, responses),
    fc.subarray(IDS),
    form,
    form,
    async (rows, ids, one, other) => {
      const drops = [];
      for (const [isFirst, how] of [
        [true, one],
        [false, other],
      ]) {
        const share = rows.filter(([teacher]) => ids.includes(teacher) === isFirst);
        if (share.length > 0) drops.push({ name: String(isFirst), dataset: await read(written(share, how)) });
      }
      expect(essence(mergeDrops(drops, programmeWith()).dataset)).toEqual(
        essence(mergeDrops([{ name: 'whole', dataset: await read(written(rows, one)) }], programmeWith()).dataset),
      );
    },
  );
  await fc.assert(property, RUNS);
});

it('erasing one teacher leaves exactly the others', async () => {
  const property = fc.asyncProperty(summaries, form, async (rows, how) => {
    const [[teacher]] = rows;
    const others = (await read(written(rows, how))).evaluations.filter((one) => one.teacher !== teacher);
    const subject = subjectOf([teacher], { others: rows.map(([other]) => other) });
    const { rewrite } = await planErasure(fileOf(written(rows, how)), [programmeWith()], subject);
    expect(rewrite ? (await read(await rewrite())).evaluations : []).toEqual(others);
  });
  await fc.assert(property, RUNS);
});

it('names in any script come through UTF-8 and UTF-16', async () => {
  const letter = fc.constantFrom(...'本上主教师王शिक्षकمعلمИванΩéßÜ한글𠮷');
  const names = fc.uniqueArray(fc.string({ unit: letter, minLength: 1 }), {
    minLength: 1,
    selector: (name) => name.toLowerCase(),
  });
  const property = fc.asyncProperty(names, fc.constantFrom('utf8', 'utf16le'), async (teachers, encoding) => {
    const text = csv([['teacher', 'a'], ...teachers.map((teacher) => [teacher, 3])]);
    const { evaluations } = await read(Buffer.from(encoding === 'utf8' ? text : `\ufeff${text}`, encoding));
    expect(evaluations.map(({ teacher }) => teacher)).toEqual(teachers.map((name) => name.normalize()).sort());
  });
  await fc.assert(property, { ...RUNS, numRuns: 200 });
});

it('a damaged file is read or rejected, and never crashes the reader', async () => {
  const damage = fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('",;\n -.')))), {
    minLength: 1,
    maxLength: 6,
  });
  const sound = fc.constantFrom(Buffer.from(csv(TABLE)), xlsx({ Data: TABLE }));
  const property = fc.asyncProperty(sound, damage, async (file, changes) => {
    const bytes = Uint8Array.from(file);
    for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
    const outcome = await read(bytes).catch((error) => error);
    if (outcome instanceof Error) expect(outcome).toBeInstanceOf(Rejection);
    else
      expect(
        outcome.evaluations.flatMap(({ values }) => values).every((value) => value === null || Number.isFinite(value)),
      ).toBe(true);
  });
  await fc.assert(property, { ...RUNS, numRuns: 300 });
});
