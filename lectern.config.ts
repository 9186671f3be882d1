import type { LecternProps } from './infra/props.ts';

export const stackName = 'Lectern';

export const config: LecternProps = {
  // An example, with a calendar that closes three terms every year. Put your own programme files in its place.
  programmes: ['examples/course-survey.yaml'],
  alertEmails: [],
};
