/** Each Lambda's size, and the time in which a new process loads it as Lambda would: no cached code. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { print, table } from '../../cli/print.ts';
import { HANDLERS } from '../../functions/lib/catalogue.ts';
import { goOffline } from '../../shared/store/offline.ts';
import { measureProcess } from './measure-process.ts';

goOffline();
Object.assign(process.env, { AWS_EXECUTION_ENV: 'AWS_Lambda_nodejs26.x' });

const kibibytes = (bytes) => Math.round(bytes.length / 1024);

const rows = HANDLERS.map((name) => {
  const cwd = join(import.meta.dirname, '../../dist/lambda', name);
  const files = readdirSync(cwd);
  const code = Buffer.concat(files.map((file) => readFileSync(join(cwd, file))));
  // The S3 client loads with the first invocation, so it counts too.
  const entries = [`${name}.mjs`, files.find((file) => file.startsWith('s3-objects'))];
  const script = entries.map((file) => `await import('./${file}');`).join('');
  const { seconds, mebibytes } = measureProcess(['--input-type=module', '--eval', script], { cwd, repeats: 5 });
  return [name, kibibytes(code), kibibytes(gzipSync(code)), Math.round(1000 * seconds), mebibytes];
});
print(table(['function', 'KiB', 'KiB gzipped', 'cold start, ms', 'MiB'], rows));
