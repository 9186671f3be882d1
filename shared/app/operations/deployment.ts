import type { RunRequest } from '../../domain/run/run.ts';
import type { Step } from '../../domain/run/steps.ts';
import type { Store } from '../../store/store.ts';
import type { Table } from '../../store/table.ts';
import type { Publication } from './announce.ts';

/** Told when a step starts, and of each part of it that finishes. */
export type OnStep = (step: Step, parts?: { done: number; total: number }) => void;

/** Where the state lies and the workflow runs: this machine, or a stack. */
export interface Deployment extends Omit<Store, 'table'> {
  /** On a stack this loads DynamoDB's client, so commands call it only if they read the table. */
  openTable(): Promise<Table>;
  /** Returns at once; the run's record tells how it goes. A run that was started before is not started again. */
  start(request: RunRequest): Promise<void>;
  /** Returns when the execution has ended, however it did. */
  execute(request: RunRequest, onStep: OnStep): Promise<void>;
  /** Who is at the keyboard, for the record. */
  caller(): Promise<string>;
  announce(publication: Publication): Promise<void>;
  /** Asks that deleted items leave no trace in the table's files. */
  scrubOnClose(): void;
  close(): Promise<void>;
}
