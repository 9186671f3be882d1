import { Duration, Stack } from 'aws-cdk-lib';
import { Metric, type MetricOptions } from 'aws-cdk-lib/aws-cloudwatch';
import type { Construct } from 'constructs';
import { METRIC_NAMESPACE, type MetricName } from '../../functions/lib/catalogue.ts';

/** One of the metrics that this stack's handlers emit; by default its sum over five minutes. */
export function ownMetric(scope: Construct, metricName: MetricName, options: MetricOptions = {}): Metric {
  return new Metric({
    namespace: METRIC_NAMESPACE,
    metricName,
    statistic: 'Sum',
    period: Duration.minutes(5),
    ...options,
    dimensionsMap: { service: Stack.of(scope).stackName, ...options.dimensionsMap },
  });
}
