import { Stack } from 'aws-cdk-lib';
import { Alarm, type IMetric, TreatMissingData } from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Topic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import { Construct } from 'constructs';
import { addDashboard } from './dashboard.ts';
import type { Intake } from './intake.ts';
import { ownMetric } from './lib/metrics.ts';
import type { Workflow } from './workflow.ts';

interface MonitoringProps {
  intake: Intake;
  workflow: Workflow;
  alertEmails: string[];
}

export class Monitoring extends Construct {
  /** Gets every alarm. */
  readonly topic: Topic;

  constructor(scope: Construct, id: string, { intake, workflow, alertEmails }: MonitoringProps) {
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
    for (const email of alertEmails) this.topic.addSubscription(new EmailSubscription(email));

    const alarms = [
      this.#alarm('run-failed', 'A run failed.', ownMetric(this, 'RunsFailed')),
      this.#alarm('run-held', 'A run is held: no model shows clear skill.', ownMetric(this, 'RunsHeld')),
      this.#alarm('run-rejected', 'A file, or a close, was rejected.', ownMetric(this, 'RunsRejected')),
      this.#alarm('drop-misplaced', "A file lies outside any term's folder.", ownMetric(this, 'DropsMisplaced')),
      this.#alarm('drop-incomplete', 'An SFTP upload broke off.', ownMetric(this, 'DropsIncomplete')),
      this.#alarm('drop-missing', 'A term reached its close without a file.', ownMetric(this, 'MissingDrops')),
      this.#alarm('drift', "A term's indicators are unlike earlier terms'.", ownMetric(this, 'DriftedIndicators')),
      this.#alarm(
        'dead-letters',
        'A file or a closing date could not start its run.',
        intake.deadLetters.metricApproximateNumberOfMessagesVisible(),
      ),
      this.#alarm(
        'undelivered',
        'A closing date or an SFTP upload could not reach the queue.',
        intake.undelivered.metricApproximateNumberOfMessagesVisible(),
      ),
      this.#alarm(
        'failure-unrecorded',
        'A run failed, and so did recording that.',
        workflow.functions['record-failure'].metricErrors(),
      ),
    ];
    addDashboard(this, { intake, workflow, alarms });
  }

  /** Fires on the first occurrence. `name` is also its heading in the runbook. */
  #alarm(name: string, meaning: string, metric: IMetric): Alarm {
    const alarm = new Alarm(this, name, {
      alarmName: `${Stack.of(this).stackName}-${name}`,
      alarmDescription: `${meaning} Runbook: docs/runbook.md#${name}`,
      metric,
      threshold: 1,
      evaluationPeriods: 1,
      treatMissingData: TreatMissingData.NOT_BREACHING,
    });
    alarm.addAlarmAction(new SnsAction(this.topic));
    return alarm;
  }
}
