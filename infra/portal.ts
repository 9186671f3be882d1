import { CfnOutput, Duration, Stack, Validations } from 'aws-cdk-lib';
import { AccessLogFormat } from 'aws-cdk-lib/aws-apigateway';
import { DomainName, HttpApi, type IHttpApi, LogGroupLogDestination } from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import { Certificate } from 'aws-cdk-lib/aws-certificatemanager';
import type { IEventBus } from 'aws-cdk-lib/aws-events';
import { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import type { IStateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import { Construct } from 'constructs';
import { SETTINGS } from '../functions/lib/settings.ts';
import { CALLBACK_PATH, type PortalSettings } from '../portal/core/settings.ts';
import { PROGRAMME_NAME } from '../shared/store/keys.ts';
import { DOWNLOADS, UPLOAD_DAYS, UPLOADS } from '../shared/store/portal/keys.ts';
import { Handler, type HandlerProps } from './handler.ts';
import { vendedLogGroup } from './lib/log-group.ts';

/** docs/sign-in.md says how to get these. */
export interface PortalProps {
  /** The OpenID Connect provider, such as https://login.example.edu. */
  issuer: string;
  clientId: string;
  /** The whole ARN of a secret in Secrets Manager whose value is the client's secret, as plain text. */
  clientSecretArn: string;
  /** The email addresses of the teaching-quality office. */
  office: string[];
  /** Who may upload to which programme. */
  registrars?: { email: string; programme: string }[];
  /** A name of your own, and its certificate in the stack's region. Without it, API Gateway's name is used. */
  domain?: { name: string; certificateArn: string };
  /** The IANA time zone in which pages show times. Default UTC. */
  timeZone?: string;
}

/** Enough for the morning after a release, and a ceiling on what strangers can cost. */
const THROTTLE = { rateLimit: 50, burstLimit: 200 };
/** A function's whole environment may have 4 KB. */
const MAX_STAFF_BYTES = 2500;
const EMAIL = /^[^\s@]+@[^\s@]+$/;
const SECRET_ARN = /^arn:[\w-]+:secretsmanager:[\w-]+:\d{12}:secret:.+-\w{6}$/;

/** No path, query or address: they would say who looked at whom. */
const ACCESS_LOG = JSON.stringify({
  requestId: '$context.requestId',
  time: '$context.requestTime',
  status: '$context.status',
  milliseconds: '$context.responseLatency',
});

function check(
  { issuer, clientId, clientSecretArn, office, registrars = [], timeZone }: PortalProps,
  programmes: string[],
): void {
  const refuse = (problem: string) => {
    throw new Error(`portal.${problem}`);
  };
  if (!/^https:\/\//.test(issuer) || issuer.includes('/.well-known/'))
    refuse("issuer must be the provider's https:// issuer, without /.well-known/.");
  if (!clientId) refuse('clientId is missing.');
  if (!SECRET_ARN.test(clientSecretArn))
    refuse("clientSecretArn must be a secret's whole ARN, with its six last characters.");
  if (office.length === 0) refuse('office must name someone.');
  for (const email of office) if (!EMAIL.test(email)) refuse(`office holds "${email}", which is no email address.`);
  for (const { email, programme } of registrars) {
    if (!EMAIL.test(email)) refuse(`registrars holds "${email}", which is no email address.`);
    const isKnown = programmes.length > 0 ? programmes.includes(programme) : PROGRAMME_NAME.test(programme);
    if (!isKnown) refuse(`registrars names the programme "${programme}", which is not deployed.`);
  }
  if (JSON.stringify([office, registrars]).length > MAX_STAFF_BYTES)
    refuse(`office and portal.registrars may have ${MAX_STAFF_BYTES} characters together.`);
  if (timeZone !== undefined) new Intl.DateTimeFormat('en', { timeZone });
}

/** The portal's function, and the stack's only public endpoint. */
export class Portal extends Construct {
  readonly api: IHttpApi;
  readonly lambda: LambdaFunction;

  constructor(
    scope: Construct,
    id: string,
    props: HandlerProps & { portal: PortalProps; stateMachine: IStateMachine; eventBus: IEventBus },
  ) {
    super(scope, id);
    const { portal, storage, stateMachine, eventBus, logRetention } = props;
    const { issuer, clientId, clientSecretArn, office, registrars = [], domain, timeZone } = portal;
    check(
      portal,
      props.programmes.map(({ name }) => name),
    );

    const { lambda } = new Handler(this, 'portal', props);
    const api = new HttpApi(this, 'Api', {
      apiName: `${Stack.of(this).stackName}-portal`,
      defaultIntegration: new HttpLambdaIntegration('Portal', lambda),
      createDefaultStage: false,
      disableExecuteApiEndpoint: domain !== undefined,
    });
    const logs = vendedLogGroup(this, 'apigateway', logRetention);
    api.addStage('Stage', {
      autoDeploy: true,
      throttle: THROTTLE,
      domainMapping: domain && { domainName: this.#domainName(domain) },
      accessLogSettings: { destination: new LogGroupLogDestination(logs), format: AccessLogFormat.custom(ACCESS_LOG) },
    });
    Validations.of(api).acknowledge({
      id: 'AwsSolutions-APIG4',
      reason: 'The sign-in pages must be public. The function itself checks the session and the role for every other.',
    });

    const origin = domain ? `https://${domain.name.toLowerCase()}` : api.apiEndpoint;
    const settings: PortalSettings = { origin, issuer, clientId, clientSecret: clientSecretArn, office, registrars };
    lambda.addEnvironment(SETTINGS.portal, Stack.of(this).toJsonString(settings));
    lambda.addEnvironment(SETTINGS.stateMachine, stateMachine.stateMachineArn);
    lambda.addEnvironment(SETTINGS.eventBus, eventBus.eventBusName);
    if (timeZone) lambda.addEnvironment('TZ', timeZone);
    stateMachine.grantStartExecution(lambda);
    eventBus.grantPutEventsTo(lambda);
    lambda.addToRolePolicy(
      new PolicyStatement({ actions: ['secretsmanager:GetSecretValue'], resources: [clientSecretArn] }),
    );
    lambda.addToRolePolicy(
      new PolicyStatement({
        actions: ['s3:ListBucketVersions'],
        resources: [storage.drops.bucketArn],
        conditions: { StringLike: { 's3:prefix': `${UPLOADS}*` } },
      }),
    );
    const briefly = { expiration: Duration.days(UPLOAD_DAYS), noncurrentVersionExpiration: Duration.days(UPLOAD_DAYS) };
    storage.drops.addLifecycleRule({ prefix: UPLOADS, ...briefly });
    storage.artifacts.addLifecycleRule({ prefix: DOWNLOADS, ...briefly });

    new CfnOutput(this, 'Address', { description: "The portal's address", value: origin });
    new CfnOutput(this, 'RedirectUri', {
      description: 'The redirect URI to register with the provider',
      value: origin + CALLBACK_PATH,
    });
    this.api = api;
    this.lambda = lambda;
  }

  #domainName({ name, certificateArn }: NonNullable<PortalProps['domain']>): DomainName {
    const certificate = Certificate.fromCertificateArn(this, 'Certificate', certificateArn);
    const domainName = new DomainName(this, 'Domain', { domainName: name.toLowerCase(), certificate });
    new CfnOutput(this, 'DnsTarget', {
      description: `What the DNS record of ${name} must point to`,
      value: domainName.regionalDomainName,
    });
    return domainName;
  }
}
