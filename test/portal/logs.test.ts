import { join } from 'node:path';
import { SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { expect, it, vi } from 'vitest';
import sample from '../../events/portal.json' with { type: 'json' };
import { openStore } from '../../functions/lib/store.ts';
import { startSession } from '../../shared/app/operations/portal/sessions.ts';
import { scratchFolder } from '../support/cli.ts';
import { callHandler, logLines } from '../support/pipeline.ts';
import { OFFICE, STAFF } from './support/university.ts';

const SETTINGS = {
  ...STAFF,
  origin: `https://${sample.headers.host}`,
  issuer: 'https://login.example.edu',
  clientId: 'lectern',
  clientSecret: 'arn',
};

it("logs the function's requests and faults, but not who asked for whom", async () => {
  const folder = scratchFolder();
  Object.assign(process.env, {
    LECTERN_DROPS: join(folder, 'drops'),
    LECTERN_ARTIFACTS: join(folder, 'artifacts'),
    LECTERN_TABLE: join(folder, 'table.sqlite'),
    LECTERN_STATE_MACHINE: 'machine',
    LECTERN_EVENT_BUS: 'default',
    LECTERN_PORTAL: JSON.stringify(SETTINGS),
  });
  vi.spyOn(SecretsManagerClient.prototype, 'send').mockRejectedValue(new Error('The secret is gone.'));
  const secret = await startSession((await openStore()).table, { user: OFFICE, issuer: SETTINGS.issuer });
  const request = (rawPath) =>
    callHandler('portal', {
      ...sample,
      rawPath,
      rawQueryString: 'teacher=T0001',
      cookies: [`__Host-lectern-session=${secret}`],
    });

  const answers = [];
  for (const path of ['/p/default', '/p/default/explain', '/sign-in/start']) answers.push(await request(path));
  expect(answers.map(({ statusCode }) => statusCode)).toEqual([200, 422, 500]);
  expect(answers[2].body).not.toContain('The secret is gone');
  const logs = JSON.stringify(logLines);
  expect(logs).toMatch(/The secret is gone.*PortalFaults/);
  for (const text of ['T0001', OFFICE, secret]) expect(logs).not.toContain(text);
});
