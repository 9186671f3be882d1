/** Bundles the handlers, the command line and the CDK construct. */
import { cpSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type BuildOptions, build, type Metafile } from 'esbuild';
import { wasmLoader } from 'esbuild-plugin-wasm';
import { HANDLERS } from '../functions/lib/catalogue.ts';
import { requiredBuiltins } from './build-plugins.ts';

const COMMON = {
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node26',
  // The AWS SDK's ES modules shake down to a fraction of its CommonJS.
  mainFields: ['module', 'main'],
  minifySyntax: true,
  minifyWhitespace: true,
  charset: 'utf8',
  banner: {
    js: "import{createRequire as __require_for}from'node:module';const require=__require_for(import.meta.url);",
  },
  // Native addons cannot be bundled. Only a local state loads them.
  external: ['fs-native-extensions', 'classic-level'],
  plugins: [requiredBuiltins, wasmLoader({ mode: 'embedded' })],
  logLevel: 'warning',
} satisfies BuildOptions;

const LAMBDA = { outExtension: { '.js': '.mjs' }, splitting: true };

function reachable({ outputs }: Metafile, entry: string): Set<string> {
  const files = new Set([entry]);
  for (const file of files) for (const { path, external } of outputs[file].imports) if (!external) files.add(path);
  return files;
}

/** Local workers share the handlers' common chunks. Each Lambda gets a folder with just those that it reaches. */
async function buildHandlers(): Promise<void> {
  const { metafile } = await build({
    ...COMMON,
    entryPoints: HANDLERS.map((name) => `functions/${name}.ts`),
    outdir: 'dist/functions',
    ...LAMBDA,
    metafile: true,
  });
  for (const name of HANDLERS) {
    for (const file of reachable(metafile, `dist/functions/${name}.mjs`))
      cpSync(file, join('dist/lambda', name, basename(file)));
  }
}

export async function buildBundles(): Promise<void> {
  for (const folder of ['functions', 'lambda', 'cli']) rmSync(join('dist', folder), { recursive: true, force: true });
  await Promise.all([
    buildHandlers(),
    // Apart from the steps, so that it does not split the chunks that local workers load.
    build({ ...COMMON, ...LAMBDA, entryPoints: ['functions/portal.ts'], outdir: 'dist/lambda/portal' }),
    build({
      ...COMMON,
      entryPoints: { main: 'cli/main.ts', worker: 'cli/local/worker.ts' },
      outdir: 'dist/cli',
      splitting: true,
    }),
    build({
      ...COMMON,
      entryPoints: ['infra/index.ts'],
      outfile: 'dist/cdk.js',
      external: ['aws-cdk-lib', 'constructs'],
    }),
  ]);
}
