import { Duration } from 'aws-cdk-lib';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import * as sfn from 'aws-cdk-lib/aws-stepfunctions';
import { LambdaInvoke } from 'aws-cdk-lib/aws-stepfunctions-tasks';
import type { Construct } from 'constructs';
import type { Step } from '../shared/domain/run/steps.ts';
import { HANDLER_RESOURCES } from './handler-resources.ts';

/** An inline Map runs no more than this at once. */
const MAX_CONCURRENCY = 40;
/** Lets Lambda's own timeout come first, with its clearer error. */
const GRACE_SECONDS = 30;

/** A small account's Lambda quota is shared by all runs, so a step may have to wait long for its turn. */
const WHEN_THROTTLED: sfn.RetryProps = {
  errors: ['Lambda.TooManyRequestsException'],
  interval: Duration.seconds(2),
  maxDelay: Duration.minutes(2),
  maxAttempts: 20,
  jitterStrategy: sfn.JitterType.FULL,
};

/** Every step is safe to repeat. */
const WHEN_FAILED: sfn.RetryProps = { errors: [sfn.Errors.ALL], interval: Duration.seconds(2), maxAttempts: 2 };

const { DISCARD, stringAt } = sfn.JsonPath;

/** The workflow, in the part of the States Language that the local engine shares with AWS. */
export function defineWorkflow(
  scope: Construct,
  functions: Record<Step, IFunction>,
  concurrency: number,
): sfn.IChainable {
  if (!Number.isInteger(concurrency) || concurrency < 1 || concurrency > MAX_CONCURRENCY) {
    throw new Error(`concurrency must be a whole number from 1 to ${MAX_CONCURRENCY}, not ${concurrency}.`);
  }
  const task = (step: Step, resultPath: string) =>
    new LambdaInvoke(scope, step, {
      lambdaFunction: functions[step],
      payloadResponseOnly: true,
      retryOnServiceExceptions: false,
      taskTimeout: sfn.Timeout.duration(Duration.seconds(HANDLER_RESOURCES[step].seconds + GRACE_SECONDS)),
      resultPath,
    })
      .addRetry(WHEN_THROTTLED)
      .addRetry(WHEN_FAILED);
  const forEach = (item: string, itemsPath: string, step: Step) =>
    new sfn.Map(scope, `each-${step}`, {
      itemsPath,
      itemSelector: {
        programme: stringAt('$.programme'),
        run: stringAt('$.run'),
        [item]: stringAt('$$.Map.Item.Value'),
      },
      maxConcurrency: concurrency,
      resultPath: DISCARD,
    }).itemProcessor(task(step, DISCARD));

  const failure = task('record-failure', DISCARD).next(new sfn.Fail(scope, 'failed', { error: 'RunFailed' }));
  const withCatch = <State extends sfn.TaskStateBase | sfn.Map>(state: State) => {
    state.addCatch(failure, { resultPath: '$.error' });
    return state;
  };
  const evaluate = withCatch(task('analyze-factors', DISCARD))
    .next(withCatch(task('plan-trials', '$.batches')))
    .next(withCatch(forEach('batch', '$.batches', 'run-trials')))
    .next(withCatch(task('select-model', '$.chunks')))
    .next(withCatch(forEach('chunk', '$.chunks', 'score')))
    .next(withCatch(task('standing', DISCARD)))
    .next(withCatch(task('report', '$.pages')))
    .next(withCatch(forEach('batch', '$.pages', 'pages')))
    .next(withCatch(task('publish', '$')));
  return withCatch(task('normalize', '$.intake')).next(
    new sfn.Choice(scope, 'accepted')
      .when(sfn.Condition.booleanEquals('$.intake.accepted', true), evaluate)
      .otherwise(new sfn.Succeed(scope, 'not-accepted')),
  );
}
