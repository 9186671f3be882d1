/** Bundles the reports' script and styles into modules in shared/views/generated. */
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const REPORT = join(import.meta.dirname, '../shared/views');
const MODULES = join(import.meta.dirname, '../node_modules');
/** Every report holds a copy of these, and so carries their licences. */
const CHART_LIBRARIES = ['@observablehq/plot', 'd3'];

async function bundle(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [join(REPORT, entry)],
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2022',
    write: false,
  });
  return outputFiles[0].text;
}

function writeModule(name: string, value: unknown): void {
  writeFileSync(join(REPORT, 'generated', `${name}.ts`), `export default ${JSON.stringify(value)};\n`);
}

export async function buildReport(): Promise<void> {
  const [script, run, sheet, portal] = await Promise.all(
    ['browser/main.ts', 'styles/run.css', 'styles/sheet.css', 'styles/portal.css'].map(bundle),
  );
  const licences = CHART_LIBRARIES.map((name) => `${name}\n${readFileSync(join(MODULES, name, 'LICENSE'), 'utf8')}`);
  const code = `/*\n${licences.join('\n')}*/\n${script}`;
  mkdirSync(join(REPORT, 'generated'), { recursive: true });
  writeModule('script', { code, hash: `sha256-${createHash('sha256').update(code).digest('base64')}` });
  writeModule('styles', { run, sheet, portal });
}

if (import.meta.main) await buildReport();
