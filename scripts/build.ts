/** Builds dist/, skipping each stage whose inputs have not changed. */
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { goOffline } from '../shared/store/offline.ts';

process.chdir(join(import.meta.dirname, '..'));
goOffline();

const STAMPS = 'dist/.stamps';

async function stage(name: string, inputs: string[], output: string, work: () => unknown): Promise<void> {
  const hash = createHash('sha256');
  for (const file of globSync([...inputs, 'scripts/build*.ts', 'package.json']).sort())
    hash.update(file).update(readFileSync(file));
  const [digest, stamp] = [hash.digest('hex'), join(STAMPS, name)];
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  process.stderr.write(`Building ${name}…\n`);
  rmSync(stamp, { force: true });
  await work();
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(stamp, digest);
}

const SOURCES = '{cli,functions,infra,portal,shared}/**/*.{ts,css}';

await stage(
  'kernels',
  ['shared/numerics/kernels/assembly/**/*.ts'],
  'shared/numerics/kernels/generated',
  () => import('./build-kernels.ts'),
);
await stage(
  'report',
  ['shared/views/{browser,common,styles}/**/*.{ts,css}', 'shared/domain/**/*.ts'],
  'shared/views/generated',
  async () => (await import('./build-report.ts')).buildReport(),
);
await stage('bundles', [SOURCES], 'dist/cli', async () => (await import('./build-bundles.ts')).buildBundles());
await stage(
  'workflow',
  ['infra/**/*.ts', 'functions/lib/catalogue.ts', 'shared/domain/run/steps.ts'],
  'dist/workflow.json',
  async () => (await import('./build-workflow.ts')).buildWorkflow(),
);
await stage('types', ['infra/**/*.ts'], 'dist/types', () =>
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--project', 'infra/tsconfig.json'], {
    stdio: ['ignore', 2, 2],
  }),
);
