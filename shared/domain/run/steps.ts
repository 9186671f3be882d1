/** The workflow's steps. Each has a handler and a state of the same name. */
export const STEPS = [
  'normalize',
  'analyze-factors',
  'plan-trials',
  'run-trials',
  'select-model',
  'score',
  'standing',
  'report',
  'pages',
  'publish',
  'record-failure',
] as const;

export type Step = (typeof STEPS)[number];
