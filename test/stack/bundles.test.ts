import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { HANDLERS } from '../../functions/lib/catalogue.ts';
import { filesUnder, ROOT, scratchFolder } from '../support/cli.ts';

const folderOf = (name) => join(ROOT, 'dist/lambda', name);

const TRACE = 'Root=1-5759e988-bd862e3fe1be46a994272793;Parent=53995c3f42cd8ad8;Sampled=1';

/** Calls a handler in a copy of its folder, away from node_modules. */
function invokeAlone(name, event, settings) {
  const cwd = scratchFolder();
  cpSync(folderOf(name), cwd, { recursive: true });
  const env = { ...process.env, AWS_EXECUTION_ENV: 'AWS_Lambda_nodejs26.x', LECTERN_ARTIFACTS: cwd, ...settings };
  const script = `const { handler } = await import('./${name}.mjs');
    await handler(${JSON.stringify(event)}, { getRemainingTimeInMillis: () => 9000 }).catch(() => {});`;
  return promisify(execFile)(process.execPath, ['--input-type=module', '--eval', script], { cwd, env });
}

/** A string that only this library's code holds, and the handlers that have a use for it. */
const LIBRARIES = [
  [
    'DynamoDB',
    'DynamoDB_20120810',
    ['backlog', 'normalize', 'score', 'standing', 'report', 'pages', 'publish', 'record-failure'],
  ],
  ['Step Functions', 'AWSStepFunctions', ['start']],
  ['EventBridge', 'AWSEvents', ['publish', 'record-failure']],
  ['the workbook reader', 'xl/workbook.xml', ['normalize']],
  ['the report', '<!doctype html>', ['report', 'pages']],
  ['the X-Ray SDK', 'aws-xray-sdk', []],
  ['the YAML parser', 'YAMLParseError', []],
];

describe("a handler's folder", () => {
  it.each(LIBRARIES)('holds %s only if it uses it', (_, marker, users) => {
    const holders = HANDLERS.filter((name) => filesUnder(folderOf(name)).some(({ bytes }) => bytes.includes(marker)));
    expect(holders).toEqual(users);
  });

  it("runs by itself in Lambda's environment, and logs its run, its trace and a clean error", async () => {
    const { stderr } = await invokeAlone(
      'plan-trials',
      { programme: 'teachers', run: 'r1' },
      { _X_AMZN_TRACE_ID: TRACE },
    );
    expect(JSON.parse(stderr)).toMatchObject({
      run: 'r1',
      xray_trace_id: '1-5759e988-bd862e3fe1be46a994272793',
      error: { message: 'The artifact runs/teachers/…' },
    });
  });

  it('fails, and does not fall back on default settings, if its programme files are missing', async () => {
    const request = { programme: 'teaching', run: 'r1', drops: [] };
    const settings = { LECTERN_DROPS: 'drops', LECTERN_TABLE: 'table', LECTERN_PROGRAMMES: 'programmes.json' };
    const { stderr } = await invokeAlone('normalize', request, settings);
    expect(JSON.parse(stderr).error.message).toMatch(/ENOENT.*programmes\.json/);
  });
});
