import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Duration, FileSystem, RemovalPolicy, Stack, Validations } from 'aws-cdk-lib';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Architecture, Code, Function as LambdaFunction, Runtime, Tracing } from 'aws-cdk-lib/aws-lambda';
import { LogGroup, type RetentionDays } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import type { HandlerName } from '../functions/lib/catalogue.ts';
import { SETTINGS } from '../functions/lib/settings.ts';
import type { Programme } from '../shared/domain/programme/programme.ts';
import { statementsFor } from './access.ts';
import { HANDLER_RESOURCES } from './handler-resources.ts';
import { explainAnyResource, explainWildcards } from './lib/wildcards.ts';
import type { Storage } from './storage.ts';

export interface HandlerProps {
  storage: Storage;
  logRetention: RetentionDays;
  programmes: Programme[];
  /** The most that any function gets. */
  memoryMb: number;
}

const PROGRAMMES_FILE = 'programmes.json';

/** A handler's bundle. Programmes go into the same asset, so that the code can never run without them. */
function codeOf(name: HandlerName, programmes: Programme[]): Code {
  // This file and its bundle both lie one folder below the package's root.
  const bundle = fileURLToPath(new URL(`../dist/lambda/${name}`, import.meta.url));
  if (programmes.length === 0) return Code.fromAsset(bundle);
  const folder = FileSystem.mkdtemp('lectern-');
  cpSync(bundle, folder, { recursive: true });
  writeFileSync(join(folder, PROGRAMMES_FILE), JSON.stringify(programmes));
  return Code.fromAsset(folder);
}

/** One Lambda function, with a log group and a role of its own. */
export class Handler extends Construct {
  readonly lambda: LambdaFunction;

  constructor(scope: Construct, name: HandlerName, props: HandlerProps) {
    super(scope, name);
    const { storage, logRetention } = props;
    const { usefulMb, seconds, readsProgrammes, ...access } = HANDLER_RESOURCES[name];
    const programmes = readsProgrammes ? props.programmes : [];
    const logGroup = new LogGroup(this, 'Logs', { retention: logRetention, removalPolicy: RemovalPolicy.DESTROY });
    const role = new Role(this, 'Role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
    this.lambda = new LambdaFunction(this, 'Function', {
      description: `Lectern: ${name}`,
      runtime: Runtime.NODEJS_26_X,
      architecture: Architecture.ARM_64,
      code: codeOf(name, programmes),
      handler: `${name}.handler`,
      memorySize: Math.min(usefulMb, props.memoryMb),
      timeout: Duration.seconds(seconds),
      // Lambda records each invocation itself, so no tracing library is bundled.
      tracing: Tracing.ACTIVE,
      logGroup,
      role,
      environment: {
        POWERTOOLS_SERVICE_NAME: Stack.of(this).stackName,
        ...(access.drops && { [SETTINGS.drops]: storage.dropsUrl }),
        ...(access.artifacts && { [SETTINGS.artifacts]: storage.artifactsUrl }),
        ...(access.table && { [SETTINGS.table]: storage.table.tableName }),
        ...(programmes.length > 0 && { [SETTINGS.programmes]: PROGRAMMES_FILE }),
      },
    });
    Validations.of(this.lambda).acknowledge({
      id: 'AwsSolutions-L1',
      reason: 'The runtime is the Node release that the tests run on, and is raised together with it.',
    });
    logGroup.grantWrite(role);
    const statements = statementsFor(storage, access);
    for (const statement of statements) role.addToPrincipalPolicy(statement);
    explainWildcards(role, statements, 'Keys hold run ids and file names, so access is by prefix.');
    explainAnyResource(role, 'X-Ray has no resource-level permissions.');
  }
}
