import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readProgramme } from '../../shared/intake/programme/read-programme.ts';
import { writeProgramme } from '../../shared/intake/programme/write-programme.ts';
import { ROOT } from '../support/cli.ts';

const AWKWARD = `
columns: { teacher: [Last, "First: name"], indicators: ["007", "1.50", "null", "# of visits"], comments: "yes" }
fileName: "{teacher}-{term}"
skip: { withoutTeacher: true, where: { Status: [dropped, ""] }, rows: { export.csv: [5, 9] } }
scale: 1-7
scales: { "007": [0, 10] }
likert: [never, always]
questions:
  "2": { label: Pace, aliases: [Speed, { header: Q2, until: 2026.10 }], best: 3 }
  clarity: Explains clearly
sources: { peers: { kind: indicators, scale: [0, 10] } }
crossListed: [A1, B1]
bands: papers
minResponseRate: 20%
search: { models: [svm], grid: { svm: { C: [1, 10] } }, monotone: false }
tree: { name: all, children: [a, b], judgements: [[a, b, 1/3]] }
calendar: { timeZone: Europe/Zurich, terms: [{ term: "{year}-Fall", closes: 12-20T18:00 }] }
`;

const read = (text) => readProgramme({ name: 'programme.yaml', bytes: Buffer.from(text) });
const examples = globSync('examples/**/*.yaml', { cwd: ROOT }).map((file) => [file, readFileSync(join(ROOT, file))]);

it.each([['every kind of key', AWKWARD], ...examples])('writes %s so that it reads the same', (_, text) => {
  expect(read(writeProgramme(read(text)))).toEqual(read(text));
});

it('leaves out what has its default', () => {
  expect(writeProgramme(read('seed: 1\nminResponses: 3'))).toBe('name: default\nminResponses: 3\n');
});
