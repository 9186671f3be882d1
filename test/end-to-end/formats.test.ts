/**
 * Each numbered archive in formats/ is a local state of generated data, as the release of that format wrote it, less
 * its pages. It has a programme for each kind of model. The archives never change.
 */
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scoreDataset } from '../../shared/analysis/scoring/score-dataset.ts';
import { openProgramme } from '../../shared/app/queries/programmes.ts';
import { termResults } from '../../shared/app/queries/results.ts';
import { publishedTerms } from '../../shared/app/queries/terms.ts';
import { unpackState } from '../support/archives.ts';
import { scratchFolder, workspace } from '../support/cli.ts';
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

describe.each([1])('a state of format %i', async (format) => {
  const folder = await unpackState(format, scratchFolder());
  const runs = join(folder, 'artifacts/runs');

  it.each(readdirSync(runs))(
    'has the scores that it published for %s, and a model that still gives them',
    async (name) => {
      const { store, state } = await openProgramme((await pipeline({ local: true, folder })).store, name);
      const [ref] = publishedTerms(state);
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
