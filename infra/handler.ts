import { fileURLToPath } from 'node:url';
import { Duration, RemovalPolicy, Stack, Validations } from 'aws-cdk-lib';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Architecture, Code, Function as LambdaFunction, Runtime, Tracing } from 'aws-cdk-lib/aws-lambda';
import { LogGroup, type RetentionDays } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import type { HandlerName } from '../functions/lib/catalogue.ts';
import { SETTINGS } from '../functions/lib/settings.ts';
import { statementsFor } from './access.ts';
import { HANDLER_RESOURCES } from './handler-resources.ts';
import type { Storage } from './storage.ts';
import { explainAnyResource, explainWildcards } from './wildcards.ts';

export interface HandlerProps {
  storage: Storage;
  logRetention: RetentionDays;
}

/** One Lambda function, with a log group and a role of its own. */
export class Handler extends Construct {
  readonly lambda: LambdaFunction;

  constructor(scope: Construct, name: HandlerName, { storage, logRetention }: HandlerProps) {
    super(scope, name);
    const { memoryMb, seconds, ...access } = HANDLER_RESOURCES[name];
    const logGroup = new LogGroup(this, 'Logs', { retention: logRetention, removalPolicy: RemovalPolicy.DESTROY });
    const role = new Role(this, 'Role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
    this.lambda = new LambdaFunction(this, 'Function', {
      description: `Lectern: ${name}`,
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.ARM_64,
      // This file and its bundle both lie one folder below the package's root.
      code: Code.fromAsset(fileURLToPath(new URL(`../dist/lambda/${name}`, import.meta.url))),
      handler: `${name}.handler`,
      memorySize: memoryMb,
      timeout: Duration.seconds(seconds),
      tracing: Tracing.ACTIVE,
      logGroup,
      role,
      environment: {
        POWERTOOLS_SERVICE_NAME: Stack.of(this).stackName,
        ...(access.drops && { [SETTINGS.drops]: storage.dropsUrl }),
        ...(access.artifacts && { [SETTINGS.artifacts]: storage.artifactsUrl }),
        ...(access.table && { [SETTINGS.table]: storage.table.tableName }),
      },
    });
    Validations.of(this.lambda).acknowledge({
      id: 'AwsSolutions-L1',
      reason: 'The runtime is the Node release that the tests run on, and is raised together with it.',
    });
    logGroup.grantWrite(role);
    const statements = statementsFor(storage, access);
    for (const statement of statements) role.addToPolicy(statement);
    explainWildcards(role, statements, 'Keys hold run ids and file names, so access is by prefix.');
    explainAnyResource(role, 'X-Ray has no resource-level permissions.');
  }
}
