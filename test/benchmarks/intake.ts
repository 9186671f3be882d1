/** Reads generated files of growing size, each in a process of its own, and prints CPU time and peak memory. */
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { table } from '../../cli/print.ts';
import { DEFAULT_PROGRAMME } from '../../shared/domain/programme/programme.ts';

const CASES = [
  { shape: 'evaluations', rows: 400, items: 20 },
  { shape: 'evaluations', rows: 25_000, items: 200 },
  { shape: 'responses', rows: 100_000, items: 28 },
  { shape: 'responses', rows: 1_000_000, items: 28 },
  { shape: 'responses with emails and comments', rows: 1_000_000, items: 28 },
];

function generate(path, { shape, rows, items }) {
  let state = 1;
  const draw = (count) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % count;
  };
  const isPrivate = shape.includes('emails');
  const names = Array.from({ length: items }, (_, j) => `q${j + 1}`);
  writeFileSync(path, `teacher,section,${names}${isPrivate ? ',email,what went well' : ''}\n`);
  for (let start = 0; start < rows; start += 10_000) {
    const lines = Array.from({ length: Math.min(10_000, rows - start) }, (_, i) => {
      const section = shape === 'evaluations' ? start + i : draw(rows / 40);
      const values = names.map(() => (shape === 'evaluations' ? (100 + draw(401)) / 100 : 1 + draw(5)));
      const extra = isPrivate ? `,s${start + i}@example.org,"week ${draw(1e9)} was clear, mostly"` : '';
      return `T${section >> 2},S${section},${values}${extra}\n`;
    });
    appendFileSync(path, lines.join(''));
  }
}

async function measure(path) {
  const before = process.cpuUsage();
  const { readDrop } = await import('../../shared/intake/read/read-drop.ts');
  const { evaluations } = await readDrop({ name: path, bytes: readFileSync(path) }, DEFAULT_PROGRAMME, '2026-Fall');
  const { user, system } = process.cpuUsage(before);
  return [evaluations.length, (user + system) / 1e6, Math.round(process.resourceUsage().maxRSS / 1024)];
}

if (process.argv[2]) {
  console.log(JSON.stringify(await measure(process.argv[2])));
} else {
  const folder = mkdtempSync(join(tmpdir(), 'lectern-intake-'));
  try {
    const path = join(folder, 'generated.csv');
    const results = CASES.map((one) => {
      generate(path, one);
      const figures = JSON.parse(execFileSync(process.execPath, [import.meta.filename, path], { encoding: 'utf8' }));
      return [one.shape, one.rows, one.items, Math.round(statSync(path).size / 1024), ...figures];
    });
    console.log(table(['generated file', 'rows', 'indicators', 'KiB', 'evaluations', 'CPU s', 'peak MiB'], results));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
