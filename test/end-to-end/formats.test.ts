/**
 * Each numbered archive in formats/ is a local state of generated data, as the release of that format wrote it, less
 * its pages. It has a programme for each kind of model. The archives never change.
 */
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scoreDataset } from '../../shared/analysis/scoring/score-dataset.ts';
import { releasedComments } from '../../shared/app/queries/comments.ts';
import { openProgramme } from '../../shared/app/queries/programmes.ts';
import { termResults } from '../../shared/app/queries/results.ts';
import { personByEmail } from '../../shared/app/queries/roster.ts';
import { teacherStandings } from '../../shared/app/queries/standings.ts';
import { publishedTerms } from '../../shared/app/queries/terms.ts';
import { FORMAT } from '../../shared/store/format.ts';
import { listAppeals } from '../../shared/store/portal/appeals.ts';
import { listReplies } from '../../shared/store/portal/replies.ts';
import { unpackState } from '../support/archives.ts';
import { filesUnder, scratchFolder, workspace } from '../support/cli.ts';
import { office } from '../support/decisions.ts';
import { pipeline } from '../support/pipeline.ts';
import { teacherId, termFile } from '../support/term-file.ts';

const FIGURES = ['teacher', 'score', 'low', 'high', 'grade'];

/** These files have no quoted cells. */
function figuresIn(path) {
  const [header, ...rows] = readFileSync(path, 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  return rows.map((row) => FIGURES.map((name) => row[header.indexOf(name)]));
}

const figuresOf = (scores) => scores.map((score) => FIGURES.map((name) => String(score[name] ?? '')));

describe.each(Array.from({ length: FORMAT }, (_, i) => i + 1))('a state of format %i', async (format) => {
  const folder = await unpackState(format, scratchFolder());
  const runs = join(folder, 'artifacts/runs');

  it.each(readdirSync(runs))(
    'has the scores that it published for %s, and a model that still gives them',
    async (name) => {
      const { store, state } = await openProgramme((await pipeline({ local: true, folder })).store, name);
      const ref = publishedTerms(state).at(-1);
      const { model, dataset, scores } = await termResults(store.artifacts, ref);
      const published = figuresIn(join(runs, name, ref.run, 'scores.csv'));
      expect(figuresOf(scores)).toEqual(published);
      expect(figuresOf(scoreDataset(model, dataset))).toEqual(published);
    },
  );

  it('is read, added to, reopened, rolled back and erased from', async () => {
    const { json, write, path } = workspace();
    mkdirSync(path('.lectern'));
    execFileSync('tar', ['-xzf', join(import.meta.dirname, `formats/${format}.tgz`), '-C', path('.lectern')]);
    const stored = await json('scores');
    expect(stored).toHaveLength(40);
    await json('explain', teacherId(1));
    await json('run', write('next.csv', termFile({ teachers: 40, rated: false })), '--term', '2027-Spring');
    const next = await json('scores', '--term', '2027-Spring');
    expect(next.map(({ score }) => score)).toEqual(stored.map(({ score }) => score));
    await json('reopen', '2026-Fall');
    await json('rollback', '--term', '2026-Fall');
    await json('erase', teacherId(1), '--programme', 'default');
    expect(await json('scores')).toHaveLength(78);
  });
});

it.each([2, 3])(
  'a state of format %i keeps all that its programme `office` holds beside the scores',
  async (format) => {
    const lectern = await office({
      programme: 'office',
      folder: await unpackState(format, scratchFolder()),
      scoresOnly: false,
    });
    const { store, state } = await openProgramme(lectern.store, 'office');
    const [teacher, term] = [teacherId(1), '2026-Fall'];
    expect(await personByEmail(store, state, 'q001zx@example.edu')).toMatchObject({ teacher, department: 'Science' });
    expect(await releasedComments(store, state, term, [teacher])).toMatchObject([{ text: 'Clear notes.' }]);
    expect(await listReplies(store.table, 'office')).toMatchObject([{ teacher, text: 'The room changed twice.' }]);
    expect(await listAppeals(store.table, 'office')).toMatchObject([{ teacher, term }]);
    expect(await teacherStandings(store, state, teacher)).toMatchObject([{ terms: 1 }, { terms: 2 }]);
    expect(await lectern.status()).toMatchObject({
      terms: [{ released: true }, { released: true }],
      waiting: [{ why: 'closed' }],
    });

    await lectern.erase(teacher);
    expect(await lectern.reopen(term)).toMatchObject([
      { status: 'published', counts: { evaluations: 29, scored: 28 } },
    ]);
    expect(await lectern.scores({ term, teacher: teacherId(2) })).toMatchObject([
      { status: 'excluded: Sent to the wrong class' },
    ]);
    const holders = filesUnder(lectern.folder).filter(
      ({ name, bytes }) => name.includes('/office/') && bytes.includes(teacher),
    );
    expect(holders.map(({ name }) => name)).toEqual([]);
  },
);
