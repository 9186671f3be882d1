import { describe, expect, it } from 'vitest';
import { draftProgramme } from '../../../../shared/intake/draft/draft-programme.ts';
import { readProgramme } from '../../../../shared/intake/programme/read-programme.ts';
import { CLEAN, essence, fileOf, HEADER, ROWS, read, TABLE, withCell, withColumn } from '../support.ts';

const draft = async (rows, given = {}) =>
  readProgramme(fileOf((await draftProgramme(fileOf(rows), 'teaching', given)).text));

describe('a drafted programme', () => {
  it.each(
    Object.entries({
      'the clean table': TABLE,
      'odd headers': [
        ['teacher', 'a: b', '#c', 'null', '"d, ""e"""', '1', '- f'],
        ['T1', 1, 2, 3, 4, 5, 4],
      ],
      'mixed scales': withColumn('attendance', (i) => 60 + i),
      counts: withColumn('Number of papers', (i) => 7 * i),
      grades: [HEADER, ...ROWS.map((row, i) => row.with(5, ['good', 'pass'][i % 2]))],
      experts: [
        ['teacher', 'a', 'expert 1', 'expert 2'],
        ['T1', 3, 80, 90],
      ],
      'a row per question': [
        ['teacher', 'question', 'value'],
        ['T1', 'a', 3],
        ['T1', 'b', 4],
        ['T1', 'overall', 5],
      ],
      'years and semesters': [
        ['teacher', 'year', 'semester', 'a'],
        ['T1', 2025, 1, 3],
        ['T1', 2026, 1, 4],
      ],
      'zeros where nobody answered': [
        ['teacher', 'responses', 'a'],
        ['T1', 9, 4.5],
        ['T2', 0, 0],
      ],
      'a term column': withColumn('term', () => '2025-Fall'),
    }),
  )('reads %s as the defaults do', async (_, rows) => {
    const [drafted, plain] = [await read(rows, await draft(rows)), await read(rows)];
    const byName = ({ indicators, evaluations, rating }) => [
      rating,
      evaluations.map((one) => ({
        ...one,
        values: new Map(one.values.map((value, j) => [indicators[j].name, [value, indicators[j].scale]])),
      })),
    ];
    expect(byName(drafted)).toEqual(byName(plain));
  });

  it('finds the teacher and the course under other headers', async () => {
    const rows = [HEADER.with(0, 'Instrcutor_name').with(1, 'Course name'), ...ROWS];
    const programme = await draft(rows);
    expect(programme).toMatchObject({
      name: 'teaching',
      scale: { min: 1, max: 5 },
      columns: { indicators: ['clarity', 'pace'] },
    });
    expect(essence(await read(rows, programme))).toMatchObject(CLEAN);
  });

  it('suggests a rating and comments, and takes them when they are given', async () => {
    const rows = [
      ['Tutor', 'clarity', 'Overall, the tutor was', 'Comments', 'Sex'].map((header) => `"${header}"`),
      ['T1', 4, 5, 'Fine', 'F'],
    ];
    const { teacher, suggested } = await draftProgramme(fileOf(rows), 'teaching', {});
    expect([teacher, suggested]).toEqual([
      ['Tutor'],
      { rating: 'Overall, the tutor was', comments: ['Comments'], audit: ['Sex'] },
    ]);
    expect((await draft(rows, suggested)).columns).toEqual({ teacher: 'Tutor', ...suggested, indicators: ['clarity'] });
    await expect(draft(rows, { comments: ['Remarks'] })).rejects.toThrow(/no "Remarks" column/);
  });

  it('asks for the teacher column if it cannot tell, and takes the answer', async () => {
    const rows = withCell(1, 'teacher', 'who');
    const { text, unsettled } = await draftProgramme(fileOf(rows), 'teaching', {});
    expect(unsettled).toEqual([expect.stringMatching(/columns.teacher, such as "who"/)]);
    const named = readProgramme(fileOf(text.replace('# teacher: ', 'teacher: who')));
    expect(essence(await read(rows, named))).toEqual(CLEAN);
    expect(named.repeatedRows).toBeUndefined();
    await expect(draft(rows, { teacher: 'whom' })).rejects.toThrow(
      /no "whom" column. The columns are "who", "section"/,
    );
    expect((await draft(rows, { teacher: 'Who' })).columns.teacher).toBe('who');
  });
});
