import type { LogLine } from '../../../shared/app/queries/status.ts';
import { some } from '../../../shared/domain/common/names.ts';

const ACTIONS = new Map([
  ['accept', 'Accepted files'],
  ['wait', 'Kept files waiting'],
  ['decline', 'Set files aside'],
  ['programme', 'Changed the settings'],
  ['close', 'Closed'],
  ['reopen', 'Reopened'],
  ['release', 'Released'],
  ['rollback', 'Rolled back'],
  ['withdraw', 'Withdrew'],
  ['exclude', 'Exclusion'],
  ['retrain', 'Retrained'],
  ['erase', 'Erased a person'],
]);

export function decisionText({ action, files = [] }: LogLine): string {
  return [ACTIONS.get(action) ?? action, some(files, 3)].filter(Boolean).join(': ');
}
