import { S3Client } from '@aws-sdk/client-s3';
import { GetSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { handle, type LambdaEvent } from '@hono/aws-lambda';
import middy from '@middy/core';
import { createPortal } from '../portal/app.ts';
import type { PortalSettings } from '../portal/core/settings.ts';
import { openIdSignIn } from '../portal/sign-in/openid.ts';
import { s3Transfers } from '../portal/transfer/s3.ts';
import { openDeployed } from '../shared/app/aws/deployment.ts';
import { logger, measure, observe } from './lib/observe.ts';
import { deployedProgrammes } from './lib/programmes.ts';
import { withoutUsersText } from './lib/safe-error.ts';
import { fromSetting, setting } from './lib/settings.ts';

async function readSecret(SecretId: string): Promise<string> {
  const { SecretString } = await new SecretsManagerClient().send(new GetSecretValueCommand({ SecretId }));
  if (!SecretString) throw new Error("The portal's secret holds no text.");
  return SecretString.trim();
}

async function openPortal(json: string) {
  const { origin, issuer, clientId, clientSecret, ...staff }: PortalSettings = JSON.parse(json);
  const buckets = { drops: setting('drops'), artifacts: setting('artifacts') };
  const deployment = await openDeployed({
    ...buckets,
    table: setting('table'),
    stateMachine: setting('stateMachine'),
    eventBus: setting('eventBus'),
  });
  const { drops, artifacts, start, announce } = deployment;
  // An endpoint of one's own is an emulator's, where buckets have no host names.
  const s3 = new S3Client({ forcePathStyle: Boolean(process.env.AWS_ENDPOINT_URL) });
  const app = createPortal({
    origin,
    staff,
    start,
    announce,
    store: { drops, artifacts, table: await deployment.openTable() },
    programmes: deployedProgrammes(),
    transfers: s3Transfers(s3, buckets, artifacts.objects),
    signIn: openIdSignIn({
      issuer,
      clientId,
      clientSecret: () => readSecret(clientSecret),
      onRefusal(cause) {
        logger.warn('Sign-in refused', { cause });
        measure('SignInsRefused', 1);
      },
    }),
    onFault(error) {
      logger.error('Request failed', { error: withoutUsersText(error) });
      measure('PortalFaults', 1);
    },
  });
  return handle(app);
}

const portal = fromSetting('portal', openPortal);

export const handler = middy(async (event: LambdaEvent) => (await portal())(event)).use(observe('portal'));
