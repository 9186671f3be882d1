import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, it } from 'vitest';
import { HANDLERS } from '../../functions/lib/catalogue.ts';
import { ROOT, scratchFolder, workspace } from '../support/cli.ts';
import { termFile } from '../support/term-file.ts';

const { devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

/** A user's shell: the machine's own Node, and nothing of this checkout or of the npm script that runs the test. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_registry)|NODE$|INIT_CWD)/.test(name)),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
};
const shell = (cwd, command, ...words) => execFileSync(command, words, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

function packed() {
  const folder = scratchFolder();
  return join(folder, shell(ROOT, 'npm', 'pack', '--silent', '--pack-destination', folder).trim().split('\n').at(-1));
}

const APP = `import { App, Stack } from 'aws-cdk-lib';
import { Lectern, type LecternProps } from 'lectern/cdk';

const props: LecternProps = { programmes: ['node_modules/lectern/examples/faculty-performance.yaml'] };
const app = new App({ outdir: 'cdk.out' });
new Lectern(new Stack(app, 'Campus'), 'Evaluation', props).storage.table.node.addMetadata('owner', 'campus');
app.synth();
`;

describe.each([
  ['npm pack', packed],
  ['a git URL', () => `git+${pathToFileURL(ROOT)}`],
])('installed from %s', (_, source) => {
  const user = workspace();
  const inProject = (...words) => shell(user.path('.'), ...words);

  beforeAll(() => {
    user.write('package.json', JSON.stringify({ type: 'module', private: true }));
    inProject('npm', 'install', '--no-audit', '--no-fund', source());
  });

  it('runs a term and reads its scores back', () => {
    inProject('npx', '--no-install', 'lectern', 'run', user.write('term.csv', termFile()), '--out', 'out');
    expect(JSON.parse(user.read('out/run.json'))).toMatchObject({ status: 'published', counts: { scored: 60 } });
    expect(inProject('npx', '--no-install', 'lectern', 'scores', '--format', 'csv')).toBe(user.read('out/scores.csv'));
  });

  it('gives another CDK app a typed construct that synthesizes', () => {
    const peers = ['aws-cdk-lib', 'constructs', '@types/node'].map((name) => `${name}@${devDependencies[name]}`);
    inProject('npm', 'install', '--no-audit', '--no-fund', ...peers);
    const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
    inProject(
      process.execPath,
      tsc,
      '--strict',
      '--module',
      'nodenext',
      '--types',
      'node',
      '--skipLibCheck',
      user.write('app.ts', APP),
    );
    inProject('node', 'app.js');
    const types = Object.values(JSON.parse(user.read('cdk.out/Campus.template.json')).Resources).map(
      ({ Type }) => Type,
    );
    expect(types.filter((type) => type === 'AWS::Lambda::Function')).toHaveLength(HANDLERS.length);
  });
});
