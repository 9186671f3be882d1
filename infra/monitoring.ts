import { Duration, Stack } from 'aws-cdk-lib';
import { Alarm, type IMetric, TreatMissingData } from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import { Rule, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction as LambdaTarget } from 'aws-cdk-lib/aws-events-targets';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Topic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import { Construct } from 'constructs';
import type { MetricName } from '../functions/lib/catalogue.ts';
import { addDashboard, type Monitored } from './dashboard.ts';
import { Handler, type HandlerProps } from './handler.ts';
import { ownMetric } from './lib/metrics.ts';

const BACKLOG_PERIOD = Duration.hours(1);
const APPEAL_DAYS = 14;

interface MonitoringProps extends HandlerProps, Monitored {
  alertEmails: string[];
}

export class Monitoring extends Construct {
  /** Gets every alarm. */
  readonly topic: Topic;
  readonly #alarms: Alarm[] = [];

  constructor(scope: Construct, id: string, props: MonitoringProps) {
    super(scope, id);
    this.topic = new Topic(this, 'Alerts', { enforceSSL: true });
    // A topic with a policy of its own loses the default one, which lets the account's alarms publish.
    this.topic.addToResourcePolicy(
      new PolicyStatement({
        principals: [new ServicePrincipal('cloudwatch.amazonaws.com')],
        actions: ['sns:Publish'],
        resources: [this.topic.topicArn],
        conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(this).account } },
      }),
    );
    for (const email of props.alertEmails) this.topic.addSubscription(new EmailSubscription(email));

    this.#watchRuns(props);
    this.#watchBacklog(props);
    if (props.portalApi) {
      this.#alarm('portal-errors', 'The portal failed to answer a request.', props.portalApi.metricServerError());
    }
    addDashboard(this, props, this.#alarms);
  }

  #watchRuns({ intake: { deadLetters, undelivered }, workflow }: Monitored): void {
    const own = (name: MetricName) => ownMetric(this, name);
    this.#alarm('run-failed', 'A run failed.', own('RunsFailed'));
    this.#alarm('run-held', 'A run is held: no model shows clear skill.', own('RunsHeld'));
    this.#alarm('run-rejected', 'A file, or a close, was rejected.', own('RunsRejected'));
    this.#alarm('drop-misplaced', "A file lies outside any term's folder.", own('DropsMisplaced'));
    this.#alarm('drop-incomplete', 'An SFTP upload broke off.', own('DropsIncomplete'));
    this.#alarm('drop-missing', 'A term reached its close without a file.', own('MissingDrops'));
    this.#alarm('drift', "A term's indicators are unlike earlier terms'.", own('DriftedIndicators'));
    this.#alarm(
      'dead-letters',
      'A file or a closing date could not start its run.',
      deadLetters.metricApproximateNumberOfMessagesVisible(),
    );
    this.#alarm(
      'undelivered',
      'A closing date or an SFTP upload could not reach the queue.',
      undelivered.metricApproximateNumberOfMessagesVisible(),
    );
    this.#alarm(
      'failure-unrecorded',
      'A run failed, and so did recording that.',
      workflow.functions['record-failure'].metricErrors(),
    );
  }

  /** These are levels, not events, so a function counts them on a schedule and the alarms stay on while they last. */
  #watchBacklog(props: HandlerProps): void {
    const { lambda } = new Handler(this, 'backlog', props);
    new Rule(this, 'Hourly', {
      description: 'Counts waiting files and open appeals',
      schedule: Schedule.rate(BACKLOG_PERIOD),
      targets: [new LambdaTarget(lambda)],
    });
    const watch = (name: string, meaning: string, metricName: MetricName, threshold = 1) => {
      const metric = ownMetric(this, metricName, { statistic: 'Maximum', period: BACKLOG_PERIOD });
      this.#alarm(name, meaning, metric, { threshold, treatMissingData: TreatMissingData.IGNORE });
    };
    watch('files-waiting', "A file waits for the office's decision.", 'FilesWaiting');
    watch('appeal-open', 'An appeal has no answer yet.', 'OpenAppeals');
    watch('appeal-overdue', `An appeal has had no answer for ${APPEAL_DAYS} days.`, 'OldestAppealDays', APPEAL_DAYS);
    this.#alarm('backlog-uncounted', 'Waiting files and appeals could not be counted.', lambda.metricErrors());
  }

  /** By default it fires on the first occurrence. `name` is also its heading in the runbook. */
  #alarm(
    name: string,
    meaning: string,
    metric: IMetric,
    rule = { threshold: 1, treatMissingData: TreatMissingData.NOT_BREACHING },
  ): void {
    const alarm = new Alarm(this, name, {
      alarmName: `${Stack.of(this).stackName}-${name}`,
      alarmDescription: `${meaning} Runbook: docs/runbook.md#${name}`,
      metric,
      evaluationPeriods: 1,
      ...rule,
    });
    alarm.addAlarmAction(new SnsAction(this.topic));
    this.#alarms.push(alarm);
  }
}
