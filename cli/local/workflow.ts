import { readFileSync } from 'node:fs';
import type { StateMachineDefinition } from 'aws-local-stepfunctions';
import type { HandlerName } from '../../functions/lib/catalogue.ts';

/** What the build takes from the synthesized template, so that a laptop runs what AWS would. */
export interface SynthesizedWorkflow {
  /** Each task's `Resource` is the name of its handler. */
  definition: StateMachineDefinition;
  timeoutSeconds: Record<HandlerName, number>;
}

/** The build's output. This file and its bundle both lie two folders below the package's root. */
export const DIST = new URL('../../dist/', import.meta.url);

export function readWorkflow(): SynthesizedWorkflow {
  return JSON.parse(readFileSync(new URL('workflow.json', DIST), 'utf8'));
}
