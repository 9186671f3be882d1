import { expect, it } from 'vitest';
import { workspace } from '../support/cli.ts';
import { generatedTeachers } from '../support/generated-teachers.ts';

const { history } = generatedTeachers({ teachers: 40, terms: 3 });

/** Without ratings, so that each score is the mean of two equal indicators. */
function csvOf(terms, change = (_section, _term) => 0) {
  const rows = terms.flatMap(({ term, sections }) =>
    sections.map((section, i) => {
      const value = Math.min(5, section.score - 0.5 + change(section, term)).toFixed(2);
      return [term, section.teacher, `S${i}`, section.enrolled, section.responses, value, value];
    }),
  );
  return [['term', 'teacher', 'section', 'enrolled', 'responses', 'clarity', 'pace'], ...rows].join('\n');
}

it('gives the same standings for terms sent together and one by one, whatever comes later', async () => {
  const [together, apart] = [workspace(), workspace()];
  await together.json('run', together.write('all.csv', csvOf(history)));
  const written = [];
  for (const one of history) {
    await apart.json('run', apart.write(`${one.term}.csv`, csvOf([one])));
    written.push(
      ...apart
        .read('lectern-out/teachers.csv')
        .trim()
        .split(/\r?\n/)
        .slice(written.length > 0 ? 1 : 0),
    );
  }
  expect(written).toHaveLength(1 + 3 * 40);
  expect(written[0]).toContain(
    'teacher,term,department,terms,sections,responses,standing,low,high,expected,comparison,change',
  );
  expect(together.read('lectern-out/teachers.csv').trim().split(/\r?\n/)).toEqual(written);
  expect((await apart.lectern('teachers', '--format', 'csv')).stdout).toBe(together.read('lectern-out/teachers.csv'));
});

it("carries a correction of an earlier term into that teacher's later standings, and into nobody else's", async () => {
  const { json, write } = workspace();
  for (const one of history) await json('run', write(`${one.term}.csv`, csvOf([one])));
  await json('close', 'T1');
  const before = await json('teachers');

  await json('reopen', 'T1');
  await json(
    'run',
    write(
      'T1.csv',
      csvOf([history[0]], ({ teacher }) => (teacher === 'T7' ? -0.6 : 0)),
    ),
  );
  const after = await json('teachers');
  const moved = after.filter((row, i) => JSON.stringify(row) !== JSON.stringify(before[i]));
  expect(moved.map(({ teacher, term }) => `${teacher} ${term}`)).toEqual(['T7 T1', 'T7 T2', 'T7 T3']);
  for (const row of moved) expect(row.standing).toBeLessThan(before[after.indexOf(row)].standing);
  expect(await json('teachers', '--teacher', 't7')).toEqual(moved);

  await json('rollback');
  expect(await json('teachers')).toEqual(before);
});

it('lists whom to observe among the unrated, in the formats of scores', async () => {
  const { json, lectern, write } = workspace();
  const rows = history[0].sections.map(({ score }, i) => [
    `P${i}`,
    (score - 1).toFixed(1),
    1 + (i % 5),
    i < 10 ? 3 + (i % 3) : '',
  ]);
  await json('run', write('panel.csv', [['teacher', 'clarity', 'pace', 'overall'], ...rows].join('\n')));
  const picks = await json('observe', '--count', '4');
  expect(picks.map(({ priority }) => priority)).toEqual([1, 2, 3, 4]);
  for (const { teacher } of picks) expect(Number(teacher.slice(1))).toBeGreaterThanOrEqual(10);
  expect((await lectern('observe', '--format', 'csv')).stdout).toContain('priority,teacher,term,department,reason');
});
