/**
 * Each archive in formats/ is a local state of generated data, as the release of that format wrote it, less its pages.
 * It has a programme for each kind of model. The archives never change.
 */
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scoreDataset } from '../../shared/analysis/scoring/score-dataset.ts';
import { loadResults } from '../../shared/app/queries/results.ts';
import { Artifacts } from '../../shared/store/artifacts.ts';
import { DirectoryObjects } from '../../shared/store/backends/directory-objects.ts';
import { FORMAT } from '../../shared/store/format.ts';
import { workspace } from '../support/cli.ts';
import { teacherId, termFile } from '../support/term-file.ts';

describe.each(Array.from({ length: FORMAT }, (_, i) => i + 1))('a state of format %i', (format) => {
  const { json, write, path } = workspace();
  mkdirSync(path('.lectern'));
  execFileSync('tar', ['-xzf', join(import.meta.dirname, `formats/${format}.tgz`), '-C', path('.lectern')]);
  const runs = path('.lectern/artifacts/runs');

  it.each(readdirSync(runs))('has a model for %s that still gives the scores that it gave', async (programme) => {
    const run = readdirSync(join(runs, programme)).sort().at(-1);
    const artifacts = new Artifacts(new DirectoryObjects(path('.lectern/artifacts')));
    const { model, dataset, scores } = await loadResults(artifacts, { programme, run });
    expect(scoreDataset(model, dataset)).toEqual(scores);
  });

  it('is read, added to, reopened, rolled back and erased from', async () => {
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
