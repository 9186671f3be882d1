/** How the partition key of each kind of item starts. */
export const PROGRAMMES = 'programmes';
export const RUN_RECORDS = 'runs#';
export const SCORES = 'scores#';
export const LOG = 'log#';
