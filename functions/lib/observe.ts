import { Logger } from '@aws-lambda-powertools/logger';
import { Metrics, MetricUnit } from '@aws-lambda-powertools/metrics';
import type { MiddlewareObj } from '@middy/core';
import type { RunRef } from '../../shared/domain/run/run.ts';
import { type HandlerName, METRIC_NAMESPACE, type MetricName } from './catalogue.ts';
import { collectSoonerOnLambda } from './garbage-collection.ts';
import { withoutUsersText } from './safe-error.ts';

collectSoonerOnLambda();

export const logger = new Logger();
const metrics = new Metrics({ namespace: METRIC_NAMESPACE });

export function measure(name: MetricName, value: number, unit: 'Count' | 'NoUnit' = 'Count'): void {
  metrics.addMetric(name, MetricUnit[unit], value);
}

/** Logs with the run's id and the trace's, and embedded metrics. An error is cleaned before anything records it. */
export function observe(step: HandlerName): MiddlewareObj {
  let started = 0;
  const finish = () => {
    const seconds = (performance.now() - started) / 1000;
    const timing = metrics.singleMetric();
    timing.addDimension('step', step);
    timing.addMetric('StepSeconds' satisfies MetricName, MetricUnit.Seconds, seconds);
    if (metrics.hasStoredMetrics()) metrics.publishStoredMetrics();
    return { seconds };
  };
  return {
    before({ event, context }) {
      const { programme, run } = event as Partial<RunRef>;
      started = performance.now();
      logger.resetKeys();
      logger.addContext(context);
      logger.appendKeys({ step, programme, run });
    },
    after() {
      logger.info('Step finished', finish());
    },
    onError(request) {
      request.error = withoutUsersText(request.error);
      logger.error('Step failed', { ...finish(), error: request.error });
    },
  };
}
