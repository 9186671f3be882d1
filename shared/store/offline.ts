import { devNull } from 'node:os';

/** Nothing listens on the discard port, so a client without an endpoint of its own fails at once. */
const NOWHERE = 'http://127.0.0.1:9';

const OFFLINE = {
  AWS_ACCESS_KEY_ID: 'offline',
  AWS_SECRET_ACCESS_KEY: 'offline',
  AWS_CONFIG_FILE: devNull,
  AWS_SHARED_CREDENTIALS_FILE: devNull,
  AWS_REGION: 'us-east-1',
  AWS_ENDPOINT_URL: NOWHERE,
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
  CDK_DISABLE_CLI_TELEMETRY: 'true',
  CDK_NOTICES: 'false',
};

/** Replaces whatever the shell says about AWS, so that no SDK or CDK call can reach an account or leave the machine. */
export function goOffline(): void {
  for (const name of Object.keys(process.env)) if (/^(AWS|POWERTOOLS)_/.test(name)) delete process.env[name];
  Object.assign(process.env, OFFLINE);
}
