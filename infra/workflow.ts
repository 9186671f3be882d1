import { Duration } from 'aws-cdk-lib';
import { type IEventBus, Rule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction as LambdaTarget } from 'aws-cdk-lib/aws-events-targets';
import { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import { DefinitionBody, LogLevel, StateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import { Construct } from 'constructs';
import { SETTINGS } from '../functions/lib/settings.ts';
import { STEPS, type Step } from '../shared/domain/run/steps.ts';
import { defineWorkflow } from './definition.ts';
import { Handler, type HandlerProps } from './handler.ts';
import { vendedLogGroup } from './lib/log-group.ts';
import { explainAnyResource, explainWildcards } from './lib/wildcards.ts';

interface WorkflowProps extends HandlerProps {
  eventBus: IEventBus;
  concurrency: number;
}

/** The state machine and its steps. */
export class Workflow extends Construct {
  readonly functions: Record<Step, LambdaFunction>;
  readonly stateMachine: StateMachine;

  constructor(scope: Construct, id: string, { eventBus, concurrency, ...props }: WorkflowProps) {
    super(scope, id);
    const functions = Object.fromEntries(STEPS.map((step) => [step, new Handler(this, step, props).lambda]));
    this.functions = functions as Workflow['functions'];
    for (const announcer of [this.functions.publish, this.functions['record-failure']]) {
      eventBus.grantPutEventsTo(announcer.addEnvironment(SETTINGS.eventBus, eventBus.eventBusName));
    }

    const destination = vendedLogGroup(this, 'states', props.logRetention);
    const definition = defineWorkflow(new Construct(this, 'States'), this.functions, concurrency);
    this.stateMachine = new StateMachine(this, 'StateMachine', {
      definitionBody: DefinitionBody.fromChainable(definition),
      timeout: Duration.hours(24),
      tracingEnabled: true,
      // An execution's input holds file names.
      logs: { destination, level: LogLevel.ALL, includeExecutionData: false },
    });
    const versions = new PolicyStatement({
      resources: STEPS.flatMap((step) => functions[step].resourceArnsForGrantInvoke),
    });
    explainWildcards(this.stateMachine, [versions], "CDK grants a function's versions and aliases along with it.");
    explainAnyResource(this.stateMachine, 'X-Ray and log delivery have no resource-level permissions.');

    new Rule(this, 'Stopped', {
      description: 'Records the runs whose executions ended without reaching their own catch',
      eventPattern: {
        source: ['aws.states'],
        detailType: ['Step Functions Execution Status Change'],
        detail: { stateMachineArn: [this.stateMachine.stateMachineArn], status: ['TIMED_OUT', 'ABORTED', 'FAILED'] },
      },
      targets: [new LambdaTarget(this.functions['record-failure'])],
    });
  }
}
