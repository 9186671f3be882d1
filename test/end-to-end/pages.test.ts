import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { departmentPackOf } from '../../shared/app/queries/pages/department-pack.ts';
import { dossierOf } from '../../shared/app/queries/pages/dossier.ts';
import { explanationOf } from '../../shared/app/queries/pages/explanation.ts';
import { teacherPageOf } from '../../shared/app/queries/pages/teacher-page.ts';
import { teacherPagesIn } from '../../shared/app/queries/pages/term-pages.ts';
import { publishedTerms } from '../../shared/app/queries/terms.ts';
import { DEFAULT_PROGRAMME } from '../../shared/domain/programme/programme.ts';
import { runKeys } from '../../shared/store/keys.ts';
import { writeReply } from '../../shared/store/portal/replies.ts';
import { workspace } from '../support/cli.ts';
import { textOf } from '../support/pages.ts';
import { pipeline } from '../support/pipeline.ts';
import { teacherId, termFile, termRows, toCsv } from '../support/term-file.ts';

const FAST = ['--models', 'linear', '--workers', '1'];

describe('the run report', () => {
  it('keeps a term’s own gap through a rerun, a correction and a clean term, and can audit class size', async () => {
    const office = workspace();
    const config = office.write('programme.yaml', 'ratedBy: panel\ncolumns:\n  audit: [gender, enrolled]\n');
    const rowsOf = (seed, bias) =>
      termRows({ teachers: 120, seed }).map((row, i) => ({
        ...row,
        gender: i % 4 < 2 ? 'woman' : 'man',
        enrolled: 20 + i,
        overall: (row.overall - (i % 4 < 2 ? bias : 0)).toFixed(2),
      }));
    const reportOn = async (term, rows) => {
      await office.json('run', office.write(`${term}.csv`, toCsv(rows)), '--term', term, '--config', config, ...FAST);
      return textOf(office.read('lectern-out/report.html'));
    };
    const gapIn = (text) => /By gender: ratings for “woman” are (0\.\d\d) points lower/.exec(text)?.[1];
    const biased = rowsOf(1, 0.3);
    const first = await reportOn('2025-Fall', biased);
    expect(Number(gapIn(first))).toBeCloseTo(0.3, 1);
    expect(first).toMatch(/Gaps by enrolled.*over 59, up to 99 40 /);
    expect(gapIn(await reportOn('2025-Fall', biased))).toBe(gapIn(first));
    expect(Number(gapIn(await reportOn('2025-Fall', biased.with(0, { ...biased[0], pace: 3 }))))).toBeCloseTo(0.3, 1);
    const clean = await reportOn('2026-Fall', rowsOf(2, 0));
    expect(clean).toContain('Evaluation report, 2026-Fall');
    expect(clean).not.toContain('By gender:');
    expect(Number(gapIn(await reportOn('2027-Fall', rowsOf(3, 0.3))))).toBeCloseTo(0.3, 1);
  });
});

describe('the commands', () => {
  it('keep terms apart, index every page, drop a leaver’s, and write packs and dossiers', async () => {
    const office = workspace();
    const long = (ending) => `Evaluation-Subject-With-A-Very-Long-Id-${ending}`;
    const rows = (seed) =>
      termRows({ teachers: 30, rated: false, seed }).map((row, i) => (i < 2 ? { ...row, teacher: long(i) } : row));
    const send = (term, content) => office.json('run', office.write(`${term}.csv`, content), '--term', term, ...FAST);
    const roster = office.write(
      'roster.csv',
      `teacher,name,email\n${long(0)},First,first@example.edu\n${long(1)},Second,second@example.edu\n`,
    );
    await office.json('run', roster, office.write('a.csv', toCsv(rows(1))), '--term', '2025-Fall', ...FAST);
    await send('2026-Fall', toCsv(rows(2)));

    await office.json('reports', '--term', 'fall 2025', '--out', 'pages');
    const { term, files, packs } = await office.json('reports', '--department', 'arts', '--out', 'pages');
    expect([term, files.length, readdirSync(office.path('pages'))]).toEqual([
      '2026-Fall',
      30,
      ['2025-Fall', '2026-Fall'],
    ]);
    expect(textOf(office.read(packs[0]))).toMatch(/Arts 2026-Fall Teachers 15 .* Second /);
    const indexOf = (folder) =>
      office
        .read(`${folder}/index.csv`)
        .trim()
        .split(/\r?\n/)
        .map((line) => line.split(','));
    const [headers, ...index] = indexOf('pages/2026-Fall');
    expect(headers).toEqual(['teacher', 'email', 'department', 'file']);
    expect(index[1].slice(0, 3)).toEqual([long(1), 'second@example.edu', 'Arts']);
    for (const [teacher, , , file] of index) expect(office.read(`pages/2026-Fall/${file}`)).toContain(teacher);
    expect(office.read(`pages/2025-Fall/${index[0][3]}`)).not.toContain('2026-Fall');

    await send('2026-Fall', toCsv(rows(2).slice(0, -1)));
    await office.json('reports', '--teacher', teacherId(3).toLowerCase(), '--out', 'pages');
    expect(existsSync(office.path(`pages/2026-Fall/${index.at(-1)[3]}`))).toBe(false);
    expect(indexOf('pages/2026-Fall')).toHaveLength(30);

    await office.json('close', '2026-Fall', '--out', 'closed', '--workers', '1');
    const [own] = (await office.json('reports', '--teacher', long(0), '--out', 'pages')).files;
    expect(office.read(`closed/teachers/2026-Fall/${index[0][3]}`)).toBe(office.read(own));
    expect(indexOf('closed/teachers/2026-Fall')).toEqual(indexOf('pages/2026-Fall'));

    const { terms, file } = await office.json('dossier', long(0), '--to', '2025-Fall');
    expect(terms).toEqual(['2025-Fall']);
    expect(office.read(file)).toMatch(/<h1>First<\/h1>(?!.*2026-Fall)/s);
    const refused = await office.lectern('dossier', 'Q03ZX');
    expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining('Near matches: "Q003ZX"')]);
  });

  it('say how to tell apart two people whose names differ only in case', async () => {
    const office = workspace();
    const rows = termRows({ rated: false }).map((row, i) =>
      i < 2 ? { ...row, teacher: ['de Test', 'De Test'][i] } : row,
    );
    const { stdout, stderr } = await office.lectern('check', office.write('term.csv', toCsv(rows)));
    expect(stdout + stderr).toMatch(/only in letter case.*two people, tell them apart: give each an id/s);
  });
});

describe('the queries', () => {
  it('hold only the terms that a viewer may see, carry replies, and make the same page alone as in a batch', async () => {
    const lectern = await pipeline();
    const terms = ['2025-Fall', '2026-Spring', '2026-Fall'];
    for (const [seed, term] of terms.entries())
      await lectern.drop(term, termFile({ teachers: 30, rated: false, seed }));
    const [teacher, { store }, state] = [teacherId(1), lectern, await lectern.head()];
    const text = 'The room had no projector.';
    await writeReply(store.table, lectern.programme, {
      teacher,
      term: '2026-Fall',
      section: '',
      text,
      at: '2027-02-01',
    });

    const readers = (options) => [
      teacherPageOf(store, state, teacher, options),
      dossierOf(store, state, teacher, options),
      departmentPackOf(store, state, 'Science', options),
    ];
    for (const data of await Promise.all([
      ...readers({}),
      explanationOf(store, state, teacher),
      lectern.scores({ teacher }),
    ])) {
      expect(JSON.stringify(data)).toContain(text);
    }
    for (const data of await Promise.all(readers({ terms: ['2026-Spring'] }))) {
      expect(new Set(JSON.stringify(data).match(/20\d\d-[A-Z]\w+|projector/g))).toEqual(new Set(['2026-Spring']));
    }
    const claimsChange = async (terms) =>
      (await Promise.all(readers({ terms }))).map((data) => /"change":"/.test(JSON.stringify(data)));
    expect(await claimsChange(['2026-Spring', '2026-Fall'])).toEqual([true, true, true]);
    expect(await claimsChange(['2025-Fall', '2026-Fall'])).toEqual([false, false, false]);
    expect(await Promise.all(readers({ terms: [] }))).toEqual([undefined, undefined, undefined]);
    expect(await dossierOf(store, state, teacher, { department: 'Arts' })).toBeUndefined();
    await expect(dossierOf(store, state, teacher, { from: '2026-Fall', to: '2025-Fall' })).rejects.toThrow(
      'comes after',
    );

    const batch = await Array.fromAsync(teacherPagesIn(store, state, publishedTerms(state), '2026-Fall', 0));
    expect(batch).toHaveLength(30);
    for (const page of batch.slice(0, 3)) expect(page).toEqual(await teacherPageOf(store, state, page.teacher));
  });

  it('draw no trend through terms with no known order, until the calendar gives one', async () => {
    const lectern = await pipeline();
    for (const [seed, term] of ['Zephyr', 'Aurora'].entries())
      await lectern.drop(term, termFile({ teachers: 12, rated: false, seed }));
    const trend = async () =>
      (await teacherPageOf(lectern.store, await lectern.head(), teacherId(1), { term: 'Aurora' })).trend;
    expect(await trend()).toBeNull();

    const closes = { Zephyr: '2025-12-01T00:00', Aurora: '2026-06-01T00:00' };
    const calendar = { timeZone: 'UTC', terms: Object.entries(closes).map(([term, at]) => ({ term, closes: at })) };
    const request = {
      ...(await lectern.put('Aurora', termFile({ teachers: 12, rated: false, seed: 2 }))),
      configured: true,
    };
    await lectern.store.artifacts.write(runKeys(request).config, {
      ...DEFAULT_PROGRAMME,
      name: lectern.programme,
      calendar,
    });
    await lectern.run(request);
    expect((await trend()).map(({ term }) => term)).toEqual(['Zephyr', 'Aurora']);
  });
});
