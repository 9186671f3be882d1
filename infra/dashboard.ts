import { Duration } from 'aws-cdk-lib';
import type { IHttpApi } from 'aws-cdk-lib/aws-apigatewayv2';
import { AlarmStatusWidget, Dashboard, GraphWidget, type IAlarm, type Metric } from 'aws-cdk-lib/aws-cloudwatch';
import type { Construct } from 'constructs';
import { type MetricName, RUN_METRICS } from '../functions/lib/catalogue.ts';
import { STEPS } from '../shared/domain/run/steps.ts';
import type { Intake } from './intake.ts';
import { ownMetric } from './lib/metrics.ts';
import type { Workflow } from './workflow.ts';

const FULL_WIDTH = 24;
const period = Duration.hours(1);

const graph = (title: string, left: Metric[], right: Metric[] = []) =>
  new GraphWidget({ title, left, right, width: FULL_WIDTH / 2, leftYAxis: { showUnits: false } });

export interface Monitored {
  intake: Intake;
  workflow: Workflow;
  portalApi?: IHttpApi;
}

/** One graph for each question that an operator asks. */
export function addDashboard(scope: Construct, { intake, workflow, portalApi }: Monitored, alarms: IAlarm[]): void {
  const own = (name: MetricName, statistic = 'Sum') => ownMetric(scope, name, { statistic, period });
  const stepSeconds = STEPS.map((step) =>
    ownMetric(scope, 'StepSeconds', { statistic: 'Maximum', period, label: step, dimensionsMap: { step } }),
  );
  const portalGraph = (api: IHttpApi) =>
    graph(
      'Does the portal work?',
      [api.metricServerError({ period, label: 'Failed requests' }), own('PortalFaults'), own('SignInsRefused')],
      [api.metricCount({ period, label: 'Requests', statistic: 'Sum' })],
    );
  new Dashboard(scope, 'Dashboard', {
    defaultInterval: Duration.days(30),
    widgets: [
      [new AlarmStatusWidget({ title: 'Does anything need attention?', alarms, width: FULL_WIDTH })],
      [
        graph('Did the files arrive?', [
          own('DropsReceived'),
          own('DropsMisplaced'),
          own('DropsIncomplete'),
          own('DropsVanished'),
          own('MissingDrops'),
          intake.deadLetters.metricApproximateNumberOfMessagesVisible({ period, label: 'Dead letters' }),
          intake.undelivered.metricApproximateNumberOfMessagesVisible({ period, label: 'Undelivered' }),
        ]),
        graph('Did the runs finish?', [
          workflow.stateMachine.metricStarted({ period, label: 'Started' }),
          ...Object.values(RUN_METRICS).map((name) => own(name)),
        ]),
      ],
      [
        graph('How long did each step take? (seconds, longest invocation)', stepSeconds),
        graph('How many were scored or withheld?', [own('Scored'), own('Withheld')]),
      ],
      [
        graph('How good is the model? (0 = predicting the average, 1 = perfect)', [own('ModelSkill', 'Minimum')]),
        graph('Has the data drifted?', [own('DriftedIndicators', 'Maximum')], [own('DriftDistance', 'Maximum')]),
      ],
      [
        graph(
          'What waits for the office?',
          [own('FilesWaiting', 'Maximum'), own('OpenAppeals', 'Maximum')],
          [own('OldestAppealDays', 'Maximum')],
        ),
        ...(portalApi ? [portalGraph(portalApi)] : []),
      ],
    ],
  });
}
