/** The handlers and the metrics, by the names that the stack, the runner and the dashboard know them by. */

import { STEPS } from '../../shared/domain/run/steps.ts';

/** Those of every stack. */
export const HANDLERS = ['start', 'backlog', ...STEPS] as const;

export type HandlerName = (typeof HANDLERS)[number] | 'portal';

export const METRIC_NAMESPACE = 'Lectern';

export const RUN_METRICS = {
  published: 'RunsPublished',
  accepted: 'RunsAccepted',
  held: 'RunsHeld',
  rejected: 'RunsRejected',
  superseded: 'RunsSuperseded',
  failed: 'RunsFailed',
} as const;

/** All have the dimension `service`. `StepSeconds` also has `step`. */
export type MetricName =
  | (typeof RUN_METRICS)[keyof typeof RUN_METRICS]
  | 'DropsReceived'
  | 'DropsMisplaced'
  | 'DropsIncomplete'
  | 'DropsVanished'
  | 'MissingDrops'
  | 'StepSeconds'
  | 'Scored'
  | 'Withheld'
  | 'ModelSkill'
  | 'DriftedIndicators'
  | 'DriftDistance'
  | 'FilesWaiting'
  | 'OpenAppeals'
  | 'OldestAppealDays'
  | 'PortalFaults'
  | 'SignInsRefused';
